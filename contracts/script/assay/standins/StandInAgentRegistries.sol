// SPDX-License-Identifier: MIT
pragma solidity 0.8.26;

import {ERC721} from "@openzeppelin/contracts/token/ERC721/ERC721.sol";
import {IERC721} from "@openzeppelin/contracts/token/ERC721/IERC721.sol";

/// @notice Stands in for ERC-8004's identity registry: an agent is a token, counted from 0, whose URI is its card.
contract StandInIdentityRegistry is ERC721("AgentIdentity", "AGENT") {
    string[] private cards;

    event Registered(uint256 indexed agentId, string agentURI, address indexed owner);

    function register(string calldata agentURI) external returns (uint256 agentId) {
        agentId = cards.length;
        cards.push(agentURI);
        _mint(msg.sender, agentId);
        emit Registered(agentId, agentURI, msg.sender);
    }

    function setAgentURI(uint256 agentId, string calldata agentURI) external {
        require(_isAuthorized(ownerOf(agentId), msg.sender, agentId), "Not authorized");
        cards[agentId] = agentURI;
    }

    function tokenURI(uint256 agentId) public view override returns (string memory) {
        _requireOwned(agentId);
        return cards[agentId];
    }
}

/// @notice Stands in for ERC-8004's validation registry. Like the real one it keeps URIs only in its logs.
contract StandInValidationRegistry {
    struct Status {
        address validator;
        uint8 score;
        uint256 agentId;
        bytes32 responseHash;
        string tag;
        uint256 lastUpdate;
    }

    IERC721 private immutable IDENTITY;

    mapping(bytes32 requestHash => Status) private statuses;
    mapping(uint256 agentId => bytes32[]) private byAgent;
    mapping(address validator => bytes32[]) private byValidator;

    event ValidationRequest(
        address indexed validator, uint256 indexed agentId, string uri, bytes32 indexed requestHash
    );
    event ValidationResponse(
        address indexed validator,
        uint256 indexed agentId,
        bytes32 indexed requestHash,
        uint8 score,
        string uri,
        bytes32 responseHash,
        string tag
    );

    constructor(IERC721 identity) {
        IDENTITY = identity;
    }

    function validationRequest(address validator, uint256 agentId, string calldata uri, bytes32 requestHash) external {
        require(validator != address(0), "bad validator");
        Status storage status = statuses[requestHash];
        require(status.validator == address(0), "exists");
        require(_mayActFor(agentId), "Not authorized");

        (status.validator, status.agentId, status.lastUpdate) = (validator, agentId, block.timestamp);
        byAgent[agentId].push(requestHash);
        byValidator[validator].push(requestHash);
        emit ValidationRequest(validator, agentId, uri, requestHash);
    }

    function validationResponse(
        bytes32 requestHash,
        uint8 score,
        string memory uri,
        bytes32 responseHash,
        string memory tag
    ) external {
        Status storage status = _known(requestHash);
        require(msg.sender == status.validator, "not validator");
        require(score <= 100, "resp>100");

        status.score = score;
        status.responseHash = responseHash;
        status.tag = tag;
        status.lastUpdate = block.timestamp;
        emit ValidationResponse(msg.sender, status.agentId, requestHash, score, uri, responseHash, tag);
    }

    function getIdentityRegistry() external view returns (address) {
        return address(IDENTITY);
    }

    function getValidationStatus(bytes32 requestHash)
        external
        view
        returns (
            address validator,
            uint256 agentId,
            uint8 score,
            bytes32 responseHash,
            string memory tag,
            uint256 lastUpdate
        )
    {
        Status storage status = _known(requestHash);
        return (status.validator, status.agentId, status.score, status.responseHash, status.tag, status.lastUpdate);
    }

    function getAgentValidations(uint256 agentId) external view returns (bytes32[] memory) {
        return byAgent[agentId];
    }

    function getValidatorRequests(address validator) external view returns (bytes32[] memory) {
        return byValidator[validator];
    }

    function _known(bytes32 requestHash) private view returns (Status storage status) {
        status = statuses[requestHash];
        require(status.validator != address(0), "unknown");
    }

    function _mayActFor(uint256 agentId) private view returns (bool) {
        address owner = IDENTITY.ownerOf(agentId);
        return msg.sender == owner || IDENTITY.isApprovedForAll(owner, msg.sender)
            || IDENTITY.getApproved(agentId) == msg.sender;
    }
}
