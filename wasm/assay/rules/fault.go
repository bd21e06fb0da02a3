package rules

// Fault is why a figure is refused. Its text is the reason that AssayGuard gives for the same fault.
type Fault string

// Faults of a token.
const (
	TokenNoCode             Fault = "token has no code"
	BalanceUnreadable       Fault = "balanceOf() unreadable"
	MultiplierUnreadable    Fault = "uiMultiplier() unreadable"
	MultiplierZero          Fault = "uiMultiplier() is zero"
	OraclePauseUnreadable   Fault = "oraclePaused() unreadable - corporate-action check did not complete"
	OraclePaused            Fault = "oraclePaused() is true"
	SharesOverflow          Fault = "share count overflows"
	TokenDecimalsUnreadable Fault = "token decimals() unreadable"
	TokenDecimalsTooMany    Fault = "token decimals() above 36"
	ValueOverflow           Fault = "value overflows"
)

// Faults of a feed.
const (
	NoFeed                 Fault = "no feed"
	FeedNoCode             Fault = "feed has no code"
	RoundUnreadable        Fault = "latestRoundData() unreadable"
	AnswerNotPositive      Fault = "answer is not positive"
	AnswerCarriedOver      Fault = "answer is from an earlier round"
	RoundIncomplete        Fault = "round is not complete"
	RoundInFuture          Fault = "round is dated in the future"
	FeedDecimalsUnreadable Fault = "feed decimals() unreadable"
	FeedDecimalsTooMany    Fault = "feed decimals() above 36"
	PriceOverflow          Fault = "price overflows"
	PriceZero              Fault = "price rounds to zero"
	Stale                  Fault = "price is stale"
)

// Faults of a token's origin, schedule and transfers.
const (
	UIDUnreadable           Fault = "uid() unreadable"
	FactoryUnreadable       Fault = "factory tokenAddress() unreadable"
	NotGenuine              Fault = "token was not made by the factory"
	NewMultiplierUnreadable Fault = "newUIMultiplier() unreadable"
	Scheduled               Fault = "multiplier change scheduled"
	ScheduledUndated        Fault = "multiplier change scheduled, effectiveAt() unreadable"
	PauseUnreadable         Fault = "paused() unreadable"
	TransfersPaused         Fault = "transfers are paused"
	BlocklistUnreadable     Fault = "isBlocked() unreadable"
	HolderBlocked           Fault = "holder is blocked"
)

// Faults of the pairing of a feed with a token. The guard has none: its caller chooses the feed.
const (
	DescriptionUnreadable Fault = "feed description() unreadable"
	ForeignFeed           Fault = "feed describes another asset"
)
