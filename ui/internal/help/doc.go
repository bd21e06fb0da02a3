// Package help is the page at #/help: the rules in brief, and the glossary.
package help
