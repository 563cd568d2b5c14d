// Command trueup makes a load balancer or cloud hold what a manifest lists. It
// plans, applies, exports and destroys, explains each vendor's fields, and runs
// a simulator to try all that on. See docs/command.md, or run trueup --help.
package main

import (
	"os"

	"github.com/trueup/trueup/cmd/trueup/internal/cli"
)

func main() { os.Exit(cli.Main()) }
