package netscaler

import (
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func coversCode(entries []string, code uint64) bool {
	for _, entry := range entries {
		bounds := strings.Split(entry, "-")
		low, _ := strconv.ParseUint(strings.TrimSpace(bounds[0]), 10, 64)
		high, _ := strconv.ParseUint(strings.TrimSpace(bounds[len(bounds)-1]), 10, 64)
		if low <= code && code <= high {
			return true
		}
	}
	return false
}

func FuzzMergeResponseCodes(f *testing.F) {
	for _, seed := range []string{"200", "301,200-202,201-204,205", "200 - 299,250", "9-1", "2xx", "", "1-2-3", "65535,0"} {
		f.Add(seed, uint16(204))
	}
	f.Fuzz(func(t *testing.T, list string, code uint16) {
		entries := strings.Split(list, ",")
		merged, err := mergeResponseCodes(entries)
		if err != nil {
			return
		}
		again, err := mergeResponseCodes(merged)
		require.NoError(t, err)
		assert.Equal(t, merged, again)
		assert.Equal(t, coversCode(entries, uint64(code)), coversCode(merged, uint64(code)))
	})
}

func FuzzCommonName(f *testing.F) {
	for _, seed := range []string{"shop.example.com", "*.example.com", "Example, Inc. CA", "a/b", "é", ""} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, name string) {
		bare := SSLCertKey{Subject: "CN=" + name}.summary().commonName
		if strings.ContainsAny(name, "=\n") {
			return // it may spell another attribute
		}
		assert.Contains(t, []string{name, ""}, bare)
		assert.Equal(t, bare, SSLCertKey{Subject: " C=NL,O=Example,CN=" + name + "/emailAddress=a@example.com"}.summary().commonName)
	})
}
