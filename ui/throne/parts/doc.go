// Package parts holds the components that several of the Throne's pages share.
package parts
