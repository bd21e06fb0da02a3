// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {SafeCast} from "@openzeppelin/contracts/utils/math/SafeCast.sol";

import {ChallengeInfo, IThroneRegistry, TickerInfo} from "../throne/interfaces/IThroneRegistry.sol";
import {Symbols} from "../throne/libraries/Symbols.sol";
import {IProfiles, Picture, Profile, ProfilePage, Statement} from "./interfaces/IProfiles.sol";
import {CodeStore} from "./libraries/CodeStore.sol";

/// @notice See `IProfiles`.
contract Profiles is IProfiles {
    using CodeStore for address;
    using SafeCast for uint256;

    // `text` and `image` are pointers of `CodeStore`.

    struct Version {
        address writer;
        uint40 time;
        uint32 reign;
        // The description and the links, ABI-encoded.
        address text;
        address image;
    }

    struct Post {
        address author;
        uint40 time;
        address text;
    }

    uint256 public constant MAX_TEXT = 1000;
    uint256 public constant MAX_LINKS = 4;
    uint256 public constant MAX_LINK = 200;
    uint256 public constant MAX_IMAGE = 8192;
    uint256 public constant MAX_ROWS = 50;
    bytes8 private constant SCHEME = "https://";

    IThroneRegistry public immutable REGISTRY;

    mapping(address account => address) public editorOf;
    mapping(uint256 id => mapping(address author => uint256)) public latestStatement;
    mapping(bytes32 ticker => Version[]) private _versions;
    mapping(uint256 id => Post[]) private _posts;

    constructor(IThroneRegistry registry) {
        REGISTRY = registry;
    }

    /* WRITING */

    /// @inheritdoc IProfiles
    function setEditor(address editor) external {
        editorOf[msg.sender] = editor;
        emit EditorSet(msg.sender, editor, _now());
    }

    /// @inheritdoc IProfiles
    function setProfile(
        bytes32 ticker,
        string calldata description,
        string[] calldata links,
        bytes calldata image,
        bool keepImage
    ) external {
        Version memory version;
        (version.writer, version.time, version.reign) = (msg.sender, _now(), _callersReign(ticker));
        version.text = _storeText(description, links);
        version.image = _storeImage(ticker, image, keepImage);
        emit ProfileSet(ticker, msg.sender, _versions[ticker].length, version.reign, version.time);
        _versions[ticker].push(version);
    }

    /// @inheritdoc IProfiles
    function postStatement(uint256 id, address author, string calldata text) external {
        if (!_writesFor(author)) revert NotAuthor();
        ChallengeInfo memory challenge = REGISTRY.challengeInfo(id);
        if (block.timestamp >= challenge.deadline) revert StatementsClosed();
        if (author != challenge.candidate && REGISTRY.position(id, author).challenger < REGISTRY.BOND()) {
            revert NotBacker();
        }
        if (bytes(text).length > MAX_TEXT) revert TextTooLong();

        Post[] storage posts = _posts[id];
        emit StatementPosted(id, author, posts.length, _now());
        posts.push(Post(author, _now(), CodeStore.write(bytes(text))));
        latestStatement[id][author] = posts.length;
    }

    /// @dev Reverts unless the caller writes for the ticker's holder.
    function _callersReign(bytes32 ticker) private view returns (uint32) {
        TickerInfo memory info = REGISTRY.tickerInfo(ticker);
        if (info.holder == address(0)) revert UnknownTicker();
        if (!_writesFor(info.holder)) revert NotHolder();
        return SafeCast.toUint32(info.reignCount - 1);
    }

    function _writesFor(address account) private view returns (bool) {
        return msg.sender == account || msg.sender == editorOf[account];
    }

    function _storeText(string calldata description, string[] calldata links) private returns (address) {
        if (bytes(description).length > MAX_TEXT) revert TextTooLong();
        if (links.length > MAX_LINKS) revert TooManyLinks();
        for (uint256 i; i < links.length; ++i) {
            bytes calldata link = bytes(links[i]);
            // forge-lint: disable-next-line(unsafe-typecast)
            if (link.length <= SCHEME.length || link.length > MAX_LINK || bytes8(link) != SCHEME) {
                revert InvalidLink(i);
            }
        }
        return CodeStore.write(abi.encode(description, links));
    }

    function _storeImage(bytes32 ticker, bytes calldata image, bool keepImage) private returns (address) {
        if (image.length > MAX_IMAGE) revert ImageTooLarge();
        if (!keepImage) return CodeStore.write(image);
        if (image.length != 0) revert TwoImages();
        return _latest(ticker).image;
    }

    /* PROFILES */

    /// @inheritdoc IProfiles
    function versionCount(bytes32 ticker) external view returns (uint256) {
        return _versions[ticker].length;
    }

    /// @inheritdoc IProfiles
    function profileAt(bytes32 ticker, uint256 index) public view returns (Profile memory profile) {
        Version storage version = _version(ticker, index);
        profile.exists = true;
        profile.index = index.toUint64();
        profile.writer = version.writer;
        profile.time = version.time;
        profile.reign = version.reign;
        (profile.description, profile.links) = abi.decode(version.text.read(), (string, string[]));
        profile.imageId = version.image;
    }

    /// @inheritdoc IProfiles
    function imageAt(bytes32 ticker, uint256 index) external view returns (bytes memory) {
        return _version(ticker, index).image.read();
    }

    /// @inheritdoc IProfiles
    function profileOfReign(bytes32 ticker, uint256 reign) public view returns (Profile memory profile) {
        // Reigns rise with versions. The search ends at the first version of a later reign.
        Version[] storage versions = _versions[ticker];
        (uint256 low, uint256 high) = (0, versions.length);
        while (low < high) {
            uint256 middle = (low + high) / 2;
            if (versions[middle].reign > reign) high = middle;
            else low = middle + 1;
        }
        if (low != 0) profile = profileAt(ticker, low - 1);
    }

    /// @inheritdoc IProfiles
    function pictures(bytes32[] calldata tickers, bool withImages) external view returns (Picture[] memory rows) {
        rows = new Picture[](Math.min(tickers.length, MAX_ROWS));
        for (uint256 i; i < rows.length; ++i) {
            Version memory latest = _latest(tickers[i]);
            if (latest.image == address(0)) continue;
            rows[i] = Picture(latest.image, latest.reign, withImages ? latest.image.read() : bytes(""));
        }
    }

    function _version(bytes32 ticker, uint256 index) private view returns (Version storage) {
        if (index >= _versions[ticker].length) revert UnknownVersion();
        return _versions[ticker][index];
    }

    /// @dev All zero if there is none.
    function _latest(bytes32 ticker) private view returns (Version memory version) {
        uint256 count = _versions[ticker].length;
        if (count != 0) version = _versions[ticker][count - 1];
    }

    /* STATEMENTS */

    /// @inheritdoc IProfiles
    function statementCount(uint256 id) external view returns (uint256) {
        return _posts[id].length;
    }

    /// @inheritdoc IProfiles
    function statementAt(uint256 id, uint256 index) public view returns (Statement memory) {
        if (index >= _posts[id].length) revert UnknownStatement();
        Post storage post = _posts[id][index];
        return Statement(true, index.toUint64(), post.author, post.time, string(post.text.read()));
    }

    /// @inheritdoc IProfiles
    function statements(uint256 id, uint256 before, uint256 limit) public view returns (Statement[] memory rows) {
        before = Math.min(before, _posts[id].length);
        rows = new Statement[](Math.min(before, Math.min(limit, MAX_ROWS)));
        for (uint256 i; i < rows.length; ++i) {
            rows[i] = statementAt(id, before - 1 - i);
        }
    }

    /* ONE TICKER */

    /// @inheritdoc IProfiles
    function profilePage(string calldata symbol, uint256 limit, bool withImage)
        external
        view
        returns (ProfilePage memory page)
    {
        TickerInfo memory info = REGISTRY.tickerInfo(Symbols.toTicker(Symbols.pack(symbol)));
        page.profile = profileOfReign(info.ticker, info.reignCount);
        if (withImage) page.image = page.profile.imageId.read();
        page.holderEditor = editorOf[info.holder];

        uint64 id = info.latestChallengeId;
        address candidate = REGISTRY.challengeInfo(id).candidate;
        page.challengeId = id;
        page.candidateEditor = editorOf[candidate];
        uint256 number = latestStatement[id][candidate];
        if (number != 0) page.candidateStatement = statementAt(id, number - 1);
        page.statementCount = _posts[id].length.toUint64();
        page.statements = statements(id, page.statementCount, limit);
    }

    function _now() private view returns (uint40) {
        return uint40(block.timestamp);
    }
}
