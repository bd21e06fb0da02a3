// Package bind holds generated bindings of the few members that are used of a price feed and of the agent registries.
package bind

//go:generate go run throne/cmd/bindgen -only decimals,latestRoundData feed IPriceFeed
//go:generate go run throne/cmd/bindgen -only register,setAgentURI,tokenURI,ownerOf,getApproved,isApprovedForAll identity StandInIdentityRegistry
//go:generate go run throne/cmd/bindgen -only validationRequest,validationResponse,getIdentityRegistry,getValidationStatus,getAgentValidations,getValidatorRequests,events validation StandInValidationRegistry
