package bigip_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestWholeApplicationComesAndGoes(t *testing.T) {
	desired := application(certificate("site.crt"))
	eachBehavior(t, func(l *lab) {
		l.sync(desired...)
		assert.True(l.t, l.sim.Saved())
		l.sim.ShuffleReplies(1)
		assert.Empty(l.t, l.sync(desired...))
		l.destroy()
		assert.Empty(l.t, l.sim.Snapshot())
		assert.Zero(l.t, l.sim.Transactions())
	})
}
