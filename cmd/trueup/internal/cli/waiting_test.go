package cli

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/trueup/trueup/transport"
)

func TestWaitsSideBySideShareALine(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		t.Setenv("NO_COLOR", "1")
		screen := onTerminal(t, func(out *output) {
			hear := connectionFlags{waiting: (&waitNotices{out: out}).hear}.over(transport.Options{}).Waiting
			hear(transport.Wait{For: "one", Elapsed: 5001 * time.Millisecond})
			hear(transport.Wait{For: "another", Elapsed: 5 * time.Second})
			time.Sleep(15 * time.Second)
			hear(transport.Wait{For: "one", Elapsed: 20 * time.Second})
		})
		assert.Equal(t, "trueup: waiting 5s for one\ntrueup: waiting 20s for one\n", screen)
	})
}
