package kit

// Chainless reports that this copy of the site has no chain. A prerendered page expects one, so that a tap
// made before the program starts can be kept for it.
func (a *App) Chainless() bool { return a.Host != nil && a.Chain == nil }
