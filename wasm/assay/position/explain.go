package position

import "throne/wasm/assay/rules"

// Explain says what a fault means to a holder, in a sentence or two. It is empty for no fault.
func Explain(fault rules.Fault) string {
	switch fault {
	case "":
		return ""
	case rules.TokenNoCode:
		return "There is no contract at this token's address on this chain."
	case rules.NotGenuine:
		return "The issuer's factory did not make this token, whatever its name."
	case rules.UIDUnreadable, rules.FactoryUnreadable:
		return "It could not be confirmed that the issuer's factory made this token."
	case rules.OraclePaused:
		return "The issuer has paused this token's oracle, as it does around a corporate action. The multiplier and the price may not agree."
	case rules.OraclePauseUnreadable:
		return "It could not be checked whether a corporate action is under way."
	case rules.NoFeed:
		return "No price feed is known for this token. Its share count does not need one."
	case rules.ForeignFeed:
		return "The feed listed for this token describes another asset, or the share and not the token."
	case rules.NewMultiplierUnreadable:
		return "It could not be checked whether a change of the multiplier is scheduled."
	case rules.TransfersPaused:
		return "The issuer has paused transfers, so this balance cannot be moved for now."
	case rules.HolderBlocked:
		return "The issuer has blocked this address, so this balance cannot be moved."
	case rules.PauseUnreadable, rules.BlocklistUnreadable:
		return "It could not be checked whether this balance can be moved."
	}
	return "A check failed: " + string(fault) + "."
}
