// Package wallet shows the wallet session and the transaction flow. The shell mounts Button and
// Dialogs on every page; a page only ever calls App.Flow.Start.
package wallet
