// Package stencil turns a page into a formula over the reply to its first read, which public/stencil.js can work out
// long before the program has arrived.
//
// Templates say nothing of this. The real page is rendered for many sample replies, and [Cut] compares the results.
// What is the same in all of them is fixed. What differs becomes a slot if a figure accounts for it (a field of the
// reply, in one of the site's formats), or a choice if a case does (a condition on the reply). The rest waits for the
// program: a text or a picture as a blank of about its size, and an element that comes and goes not at all.
package stencil
