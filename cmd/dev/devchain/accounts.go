package devchain

import "github.com/ethereum/go-ethereum/common"

// Anvil's ten unlocked accounts, in the order of eth_accounts, by their part in the demo.
// Each starts with 10,000 ETH. Their keys are public: never send them anything of value.
var (
	Deployer = common.HexToAddress("0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266") // launches THRONE and first holds it
	Heir     = common.HexToAddress("0x70997970C51812dc3A010C7d01b50e0d17dc79C8") // the second beneficiary
	Alice    = common.HexToAddress("0x3C44CdDdB6a900fa2b585dd299e03d12FA4293BC")
	Bob      = common.HexToAddress("0x90F79bf6EB2c4f870365E785982E1f101E93b906")
	Carol    = common.HexToAddress("0x15d34AAf54267DB7D7c367839AAf71A00a2C6A65")
	Dave     = common.HexToAddress("0x9965507D1a55bcC2695C58ba16FB37d819B0A4dc")
	Erin     = common.HexToAddress("0x976EA74026E726554dB657fA54763abd0C3a0aa9")
	Trader   = common.HexToAddress("0x14dC79964da2C08b23698B3D3cc7Ca32193d9955")
	Newcomer = common.HexToAddress("0x23618e81E3f5cdF7f54C3d65f7FBc0aBf5B21E8f") // has done nothing yet
	Operator = common.HexToAddress("0xa0Ee7A142d267C1f36714E4a8F75612F20a79720") // deploys what others run on a real chain
)

// Accounts lists the unlocked accounts in anvil's order.
var Accounts = []common.Address{Deployer, Heir, Alice, Bob, Carol, Dave, Erin, Trader, Newcomer, Operator}
