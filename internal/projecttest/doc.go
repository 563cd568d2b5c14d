// Package projecttest holds the tests of the project as a whole: that the exported
// API only grows, and that the manual shows real code and output.
package projecttest
