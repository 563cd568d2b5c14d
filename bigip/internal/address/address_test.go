package address

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func FuzzEndpoint(f *testing.F) {
	for _, seed := range []string{"192.0.2.1:80", "/P/2001:db8::1%2.any", "[::1]:443", "*:*", "any6.0", "web.example:http", "[a]:1", ":"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if at, ok := ParseEndpoint(text); ok {
			again, ok := ParseEndpoint(at.String())
			require.True(t, ok || strings.HasPrefix(at.Host, "["))
			require.True(t, !ok || at == again)
		}
	})
}

func FuzzAddress(f *testing.F) {
	for _, seed := range []string{"192.0.2.1%0", "any6%2", "2001:DB8::1", "10.1.2.3%7/8", "::/0", "1.2.3.4%", "fe80::1%eth0"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if a, ok := Parse(text); ok {
			again, _ := Parse(a.String())
			require.Equal(t, a, again)
		}
		if n, ok := ParseNetwork(text); ok {
			again, _ := ParseNetwork(n.String())
			require.Equal(t, n, again)
		}
	})
}
