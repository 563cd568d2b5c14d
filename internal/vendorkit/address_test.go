package vendorkit

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func FuzzCanonicalFormsAreStable(f *testing.F) {
	for _, seed := range []string{"", "22", "022:22", "67:68", "9:1", "1:2:3", "65536", "192.0.2.1", "192.0.2.1/24", "2001:DB8::0/32", "fe80::1%eth0"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		const ports = Ports(":")
		_, _, valid := ports.Bounds(text)
		_, _, stillValid := ports.Bounds(ports.Canonical(text))
		require.Equal(t, valid, stillValid)
		for _, respell := range []func(string) string{ports.Canonical, CanonicalAddress, CanonicalCIDR} {
			require.Equal(t, respell(text), respell(respell(text)))
		}
	})
}
