// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {IThroneRegistry} from "../../throne/interfaces/IThroneRegistry.sol";

/// @notice One version of a ticker's profile. Untrusted: the text need not be UTF-8. All zero unless it `exists`.
struct Profile {
    bool exists;
    // Position among the ticker's versions, from 0.
    uint64 index;
    // The holder of the time, or its editor.
    address writer;
    uint64 time;
    // The index, in the dynasty log, of the reign in which it was written.
    uint64 reign;
    string description;
    string[] links;
    // Zero for no image. One id always stands for the same bytes, so an image can be cached by it.
    address imageId;
}

/// @notice The image of a ticker's latest version. Untrusted: it may be any bytes. All zero if there is none.
struct Picture {
    address imageId;
    // The reign in which that version was written.
    uint64 reign;
    bytes image;
}

/// @notice A statement on a challenge. Untrusted. All zero unless it `exists`.
struct Statement {
    bool exists;
    // Position among the challenge's statements, from 0.
    uint64 index;
    address author;
    uint64 time;
    string text;
}

/// @notice All that a ticker's page shows from here. All zero if the ticker is not registered.
struct ProfilePage {
    Profile profile;
    // That version's, if it was asked for.
    bytes image;
    address holderEditor;
    // The rest is about the ticker's latest challenge, and zero if it was never challenged.
    uint64 challengeId;
    address candidateEditor;
    // The candidate's latest.
    Statement candidateStatement;
    uint64 statementCount;
    // By anyone, newest first.
    Statement[] statements;
}

/// @title Tickers' profiles and challengers' statements
/// @notice The holder of a throne describes its token, and a challenge's candidate and backers make their case. Every
/// write appends: nothing stored can be changed or removed. It has no admin, and vets nothing but sizes.
/// @dev Safety assumes the registry. Sizes are in bytes. Each list that a view takes or gives is cut to `MAX_ROWS`.
interface IProfiles {
    event EditorSet(address indexed account, address indexed editor, uint64 time);
    event ProfileSet(bytes32 indexed ticker, address indexed writer, uint256 index, uint64 reign, uint64 time);
    event StatementPosted(uint256 indexed id, address indexed author, uint256 index, uint64 time);

    error UnknownTicker();
    /// @notice The caller is neither the holder nor its editor.
    error NotHolder();
    /// @notice The caller is neither the author nor its editor.
    error NotAuthor();
    /// @notice The author is not the candidate, and has less than the bond on the challenger's side.
    error NotBacker();
    /// @notice The challenge's deadline has passed, or there is no such challenge.
    error StatementsClosed();
    error TextTooLong();
    error TooManyLinks();
    /// @notice The link is longer than `MAX_LINK`, or is not `https://` and something more.
    error InvalidLink(uint256 index);
    error ImageTooLarge();
    /// @notice `keepImage` was set and an image was given.
    error TwoImages();
    error UnknownVersion();
    error UnknownStatement();

    /// @notice Lets `editor` write profiles and statements for the caller, in place of any earlier one. Zero for none.
    function setEditor(address editor) external;

    /// @notice Appends a version of the ticker's profile. Only for its holder and the holder's editor.
    /// @param keepImage Takes the image of the last version, whoever wrote it. `image` must then be empty.
    function setProfile(
        bytes32 ticker,
        string calldata description,
        string[] calldata links,
        bytes calldata image,
        bool keepImage
    ) external;

    /// @notice Appends a statement to a challenge, strictly before its deadline. Only for `author` and its editor.
    /// @param author The candidate, or a wallet with at least the bond on the challenger's side.
    function postStatement(uint256 id, address author, string calldata text) external;

    /// @notice The limit of a description and of a statement.
    function MAX_TEXT() external view returns (uint256);
    function MAX_LINKS() external view returns (uint256);
    function MAX_LINK() external view returns (uint256);
    function MAX_IMAGE() external view returns (uint256);
    function MAX_ROWS() external view returns (uint256);
    function REGISTRY() external view returns (IThroneRegistry);

    function editorOf(address account) external view returns (address);

    function versionCount(bytes32 ticker) external view returns (uint256);
    /// @notice The version with this index, from 0.
    function profileAt(bytes32 ticker, uint256 index) external view returns (Profile memory);
    function imageAt(bytes32 ticker, uint256 index) external view returns (bytes memory);

    /// @notice The last version written in or before the reign with this index, if any.
    function profileOfReign(bytes32 ticker, uint256 reign) external view returns (Profile memory);

    function statementCount(uint256 id) external view returns (uint256);
    /// @notice The statement with this index, from 0.
    function statementAt(uint256 id, uint256 index) external view returns (Statement memory);
    /// @notice One more than the index of the author's latest statement, or zero if there is none.
    function latestStatement(uint256 id, address author) external view returns (uint256);

    /// @notice Up to `limit` statements with an index below `before`, newest first.
    function statements(uint256 id, uint256 before, uint256 limit) external view returns (Statement[] memory);

    /// @notice A ticker's latest version, and its latest challenge's statements, up to `limit` of them.
    /// @param symbol The ticker's, in any letter case.
    function profilePage(string calldata symbol, uint256 limit, bool withImage)
        external
        view
        returns (ProfilePage memory);

    /// @notice The pictures of these tickers, in the same order.
    /// @param withImages False leaves each `image` empty, for a reader that has cached them by id.
    function pictures(bytes32[] calldata tickers, bool withImages) external view returns (Picture[] memory);
}
