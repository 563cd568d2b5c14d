// Package hardware has only tests. On request they run the contract checks against
// a real device, and print which of the clients' assumptions hold on it:
//
//	TRUEUP_HARDWARE=netscaler:tucheck go test -v -count=1 -timeout 0 -run '^TestHardware$' ./hardware
//
// The variable names the vendor and a prefix. The connection comes from the
// vendor's usual variables. The run writes only objects whose names start with the
// prefix and a hyphen, and removes them again, even after a failure or an
// interrupt. See docs/testing.md.
package hardware
