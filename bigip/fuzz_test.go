package bigip

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/reconcile"
)

func FuzzRuleNames(f *testing.F) {
	for _, seed := range []string{"when X { pool a }", `[class match "a\"" eq {b}]`, "class lookup [", "call a::b", "class get \\"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, id := range (Rule{Name: "/P/f/r", APIAnonymous: text}).uses() {
			require.True(t, strings.HasPrefix(id.Key, "/"))
		}
	})
}

func FuzzCanonicalKeepsTheKey(f *testing.F) {
	for _, seed := range [][3]string{{"", "", "a"}, {"P", "f/g", "a"}, {"P", "", "/Q/a"}, {"", "f", "/P/f/a"}, {"", "", "//a"}, {"/P/", "/", "b/"}} {
		f.Add(seed[0], seed[1], seed[2])
	}
	schema := Schema()
	f.Fuzz(func(t *testing.T, partition, subPath, name string) {
		pool := Pool{Partition: partition, SubPath: subPath, Name: name}
		if differences, err := reconcile.Compare(schema, pool, Pool{Name: pool.ObjectID().Key}); err == nil {
			require.Empty(t, differences)
		}
	})
}
