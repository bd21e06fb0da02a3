// Package render turns vugu components into HTML, or into the few DOM changes that bring a page up to date.
//
// It stands in for vugu's own DOM renderer, which needs eval and rewrites every text node on every event.
// Rewriting drops the selection, closes <details> and makes screen readers repeat live regions.
package render
