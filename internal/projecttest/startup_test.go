package projecttest

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/estate/all"
)

// A client reads the tags of an area's kind only when it needs them.
func TestNoKindOfOursHasAFault(t *testing.T) {
	for _, vendor := range all.Vendors() {
		driver := vendor.Schema()
		require.NoError(t, driver.Err())
		for _, kind := range driver.Kinds() {
			assert.NoError(t, kind.Err(), "%s: %s", vendor.Name, kind.Name())
		}
	}
}
