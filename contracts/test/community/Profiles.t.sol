// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {ICoalition} from "../../src/community/interfaces/ICoalition.sol";
import {IProfiles, Picture, Profile, ProfilePage, Statement} from "../../src/community/interfaces/IProfiles.sol";
import {CommunityTest} from "./CommunityTest.sol";

contract ProfilesTest is CommunityTest {
    string[] private noLinks;

    function test_theHolderAppendsVersionsThatNeverChange() public {
        string[] memory links = new string[](2);
        (links[0], links[1]) = ("https://a", "https://gold.example/<b>");
        vm.expectEmit(address(profiles));
        emit IProfiles.ProfileSet(ticker, king, 0, 0, time());
        vm.prank(king);
        profiles.setProfile(ticker, unicode"Gold 👑", links, "picture", false);

        Profile memory first = profiles.profileAt(ticker, 0);
        assertEq(
            abi.encode(first), abi.encode(Profile(true, 0, king, time(), 0, unicode"Gold 👑", links, first.imageId))
        );
        assertEq(first.imageId.code, bytes.concat(hex"00", "picture"));

        skip(1);
        _set(king, "", "", false);
        assertEq(profiles.versionCount(ticker), 2);
        assertEq(
            abi.encode(profiles.profileAt(ticker, 1)), abi.encode(Profile(true, 1, king, time(), 0, "", noLinks, ETH))
        );
        assertEq(profiles.imageAt(ticker, 1), "");
        assertEq(abi.encode(profiles.profileAt(ticker, 0)), abi.encode(first));
        assertEq(profiles.imageAt(ticker, 0), "picture");

        vm.expectRevert(IProfiles.UnknownVersion.selector);
        profiles.profileAt(ticker, 2);
    }

    function testFuzz_anyBytesComeBack(string calldata description, bytes calldata image) public {
        _set(king, description, image, false);
        assertEq(profiles.profileAt(ticker, 0).description, description);
        assertEq(profiles.imageAt(ticker, 0), image);
    }

    function test_anImageThatIsCodeCannotRun() public {
        // 0xEF may not start a contract, and CALLER SELFDESTRUCT would remove one.
        _set(king, "", hex"ef", false);
        _set(king, "", hex"33ff", false);
        (bool ok,) = profiles.profileAt(ticker, 1).imageId.call{value: 1}("");
        assertTrue(ok);
        assertEq(profiles.profileAt(ticker, 1).imageId.balance, 1);
        assertEq(profiles.imageAt(ticker, 0), hex"ef");
    }

    function test_theSameImageHasTheSameId() public {
        _set(king, "one", "picture", false);
        _set(king, "one", "picture", false);
        assertEq(profiles.profileAt(ticker, 0).imageId, profiles.profileAt(ticker, 1).imageId);
    }

    function test_keepImageTakesTheLastOne() public {
        _set(king, "", "", true);
        assertEq(profiles.imageAt(ticker, 0), "");
        _set(king, "", "old", false);
        _set(king, "", "new", false);
        _set(king, "", "", true);
        assertEq(profiles.imageAt(ticker, 3), "new");
        vm.expectRevert(IProfiles.TwoImages.selector);
        _set(king, "", "x", true);
    }

    function test_sizesAreLimited() public {
        string[] memory links = longestLinks();
        bytes memory image = bytes(padded("", 8192));
        vm.startPrank(king);
        profiles.setProfile(ticker, padded("", 1000), links, image, false);
        assertEq(profiles.imageAt(ticker, 0), image);

        vm.expectRevert(IProfiles.TextTooLong.selector);
        profiles.setProfile(ticker, padded("", 1001), links, "", false);
        vm.expectRevert(IProfiles.ImageTooLarge.selector);
        profiles.setProfile(ticker, "", links, bytes.concat(image, "x"), false);
        vm.expectRevert(IProfiles.TooManyLinks.selector);
        profiles.setProfile(ticker, "", new string[](5), "", false);

        string[6] memory bad =
            [padded("https://", 201), "https://", "", "http://a.example", "https:/a.example", "javascript:alert(1)"];
        for (uint256 i; i < bad.length; ++i) {
            links[3] = bad[i];
            vm.expectRevert(abi.encodeWithSelector(IProfiles.InvalidLink.selector, 3));
            profiles.setProfile(ticker, "", links, "", false);
        }
    }

    function test_anEditorWritesUntilItIsRemoved() public {
        vm.expectRevert(IProfiles.NotHolder.selector);
        _set(bob, "", "", false);
        vm.expectEmit(address(profiles));
        emit IProfiles.EditorSet(king, bob, time());
        _name(king, bob);
        _set(bob, "", "", false);
        assertEq(profiles.profileAt(ticker, 0).writer, bob);

        _name(bob, carol);
        vm.expectRevert(IProfiles.NotHolder.selector);
        _set(carol, "", "", false);
        _name(king, address(0));
        vm.expectRevert(IProfiles.NotHolder.selector);
        _set(bob, "", "", false);
    }

    function test_anUnknownTickerHasNoProfile() public {
        ticker = keccak256("UNKNOWN");
        vm.expectRevert(IProfiles.UnknownTicker.selector);
        _set(king, "", "", false);
        ProfilePage memory empty;
        assertEq(abi.encode(profiles.profilePage("UNKNOWN", 10, true)), abi.encode(empty));
    }

    function test_aDethroneHandsOverTheProfile() public {
        _name(king, bob);
        ICoalition coalition = create(0.1 ether, 0, 1 ether);
        waitUntilDue(coalition);
        _set(king, "beaten, and not yet finalized", "", false);
        vm.expectRevert(IProfiles.NotHolder.selector);
        _set(alice, "", "", false);

        coalition.settle();
        vm.expectRevert(IProfiles.NotHolder.selector);
        _set(king, "", "", false);
        vm.expectRevert(IProfiles.NotHolder.selector);
        _set(bob, "", "", false);
        _set(alice, "ours", "", false);
        assertEq(profiles.profileAt(ticker, 1).reign, 1);
    }

    function test_eachReignHasItsLastVersionOrAnEarlierOne() public {
        dethrone(ticker, heir);
        _set(heir, "first", "", false);
        _set(heir, "second", "", false);
        dethrone(ticker, king);
        dethrone(ticker, heir);
        _set(heir, "third", "", false);

        assertFalse(profiles.profileOfReign(ticker, 0).exists);
        assertEq(profiles.profileOfReign(ticker, 1).description, "second");
        assertEq(profiles.profileOfReign(ticker, 2).reign, 1);
        assertEq(profiles.profileOfReign(ticker, 3).description, "third");
    }

    function test_picturesComeInBulk() public {
        dethrone(ticker, heir);
        _set(heir, "", "picture", false);
        bytes32[] memory tickers = new bytes32[](51);
        tickers[1] = ticker;
        address id = profiles.profileAt(ticker, 0).imageId;

        Picture[] memory rows = profiles.pictures(tickers, true);
        assertEq(rows.length, 50);
        assertEq(abi.encode(rows[0]), abi.encode(Picture(ETH, 0, "")));
        assertEq(abi.encode(rows[1]), abi.encode(Picture(id, 1, "picture")));
        assertEq(abi.encode(profiles.pictures(tickers, false)[1]), abi.encode(Picture(id, 1, "")));
    }

    /* STATEMENTS */

    function test_theCandidateAndItsBackersPost() public {
        uint256 id = open(ticker, alice, heir);
        vm.expectEmit(address(profiles));
        emit IProfiles.StatementPosted(id, heir, 0, time());
        _post(heir, id, heir, "elect me");
        _post(alice, id, alice, padded("", 1000));
        _name(heir, bob);
        _post(bob, id, heir, "");

        assertEq(profiles.statementCount(id), 3);
        assertEq(abi.encode(profiles.statementAt(id, 0)), abi.encode(Statement(true, 0, heir, time(), "elect me")));
        assertEq(abi.encode(profiles.statementAt(id, 2)), abi.encode(Statement(true, 2, heir, time(), "")));
        assertEq(profiles.latestStatement(id, heir), 3);
        assertEq(profiles.latestStatement(id, alice), 2);
        assertEq(profiles.latestStatement(id, bob), 0);
        vm.expectRevert(IProfiles.UnknownStatement.selector);
        profiles.statementAt(id, 3);
    }

    function test_othersCannotPost() public {
        uint256 id = open(ticker, alice, heir);
        stake(id, bob, CHALLENGER, BOND - 1);
        stake(id, bob, REIGNING, 1 ether);
        vm.expectRevert(IProfiles.NotBacker.selector);
        _post(bob, id, bob, "");
        vm.expectRevert(IProfiles.NotAuthor.selector);
        _post(alice, id, heir, "");
        vm.expectRevert(IProfiles.TextTooLong.selector);
        _post(heir, id, heir, padded("", 1001));
        vm.expectRevert(IProfiles.StatementsClosed.selector);
        _post(heir, id + 1, heir, "");

        skip(72 hours - 1);
        _post(heir, id, heir, "");
        skip(1);
        vm.expectRevert(IProfiles.StatementsClosed.selector);
        _post(heir, id, heir, "");
    }

    function test_statementsArePagedNewestFirst() public {
        uint256 id = open(ticker, alice, heir);
        for (uint256 i; i < 52; ++i) {
            _post(heir, id, heir, vm.toString(i));
        }
        Statement[] memory rows = profiles.statements(id, 99, 99);
        assertEq(abi.encode(rows.length, rows[0].text, rows[49].text), abi.encode(50, "51", "2"));
        rows = profiles.statements(id, 2, 99);
        assertEq(abi.encode(rows.length, rows[0].text), abi.encode(2, "1"));
    }

    function test_aPageHasTheLatestOfEverything() public {
        _name(king, carol);
        _set(king, "old", "", false);
        _set(king, "new", "picture", false);
        address coalition = address(create(BOND, 0, 1 ether));
        assertFalse(profiles.profilePage("GOLD", 1, false).candidateStatement.exists);
        _post(alice, 1, coalition, "a draft");
        _post(alice, 1, coalition, "join us");
        stake(1, bob, CHALLENGER, BOND);
        _post(bob, 1, bob, "I did not");

        ProfilePage memory page = profiles.profilePage("gold", 1, true);
        assertEq(page.image, "picture");
        assertEq(profiles.profilePage("gold", 1, false).image, "");
        assertEq(page.profile.description, "new");
        assertEq(abi.encode(page.holderEditor, page.challengeId, page.candidateEditor), abi.encode(carol, 1, alice));
        assertEq(page.candidateStatement.text, "join us");
        assertEq(abi.encode(page.statementCount, page.statements.length), abi.encode(3, 1));
        assertEq(page.statements[0].text, "I did not");
    }

    function _name(address account, address editor) private {
        vm.prank(account);
        profiles.setEditor(editor);
    }

    function _set(address writer, string memory description, bytes memory image, bool keepImage) private {
        vm.prank(writer);
        profiles.setProfile(ticker, description, noLinks, image, keepImage);
    }

    function _post(address caller, uint256 id, address author, string memory text) private {
        vm.prank(caller);
        profiles.postStatement(id, author, text);
    }
}
