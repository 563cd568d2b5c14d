package reconcile_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/trueup/trueup/reconcile"
)

// Owner names are on users' devices.
func TestStoredOwnerNames(t *testing.T) {
	assert.Equal(t, "team-a-shop-iwjq5nvz565h", reconcile.OwnerName("Team A", "shop"))
	assert.NotEqual(t, reconcile.OwnerName("a-b", "c"), reconcile.OwnerName("a", "b-c"))
	for _, text := range []string{"", "9", "é", strings.Repeat("long", 20)} {
		assert.Regexp(t, `^[a-z][a-z0-9-]{0,39}$`, reconcile.OwnerName(text))
	}
}
