package bigip

import (
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func FuzzEndpoint(f *testing.F) {
	for _, seed := range []string{"192.0.2.1:80", "/P/2001:db8::1%2.any", "[::1]:443", "*:*", "any6.0", "web.example:http", "[a]:1", ":"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if at, ok := parseEndpoint(text); ok {
			again, ok := parseEndpoint(at.String())
			require.True(t, ok || strings.HasPrefix(at.host, "["))
			require.True(t, !ok || at == again)
		}
	})
}

func FuzzAddress(f *testing.F) {
	for _, seed := range []string{"192.0.2.1%0", "any6%2", "2001:DB8::1", "10.1.2.3%7/8", "::/0", "1.2.3.4%", "fe80::1%eth0"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if a, ok := parseAddress(text); ok {
			again, _ := parseAddress(a.String())
			require.Equal(t, a, again)
		}
		if n, ok := parseNetwork(text); ok {
			again, _ := parseNetwork(n.String())
			require.Equal(t, n, again)
		}
	})
}

func FuzzMonitorRule(f *testing.F) {
	for _, seed := range []string{"/Common/a and /Common/b ", "min 1 of { /Common/a /Common/b }", "default", "min 9 of {", ""} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, rule string) {
		monitors, quorum := parseMonitorRule(rule)
		again, _ := parseMonitorRule(formatMonitorRule(monitors, quorum, ""))
		require.Equal(t, monitors, again)
	})
}

func FuzzMonitorText(f *testing.F) {
	for _, seed := range []string{"GET /\r\n", `"a" \"b\" \\"`, "ends\\", "\\\n", `a?\?`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		escaped := escapeMonitorText(text)
		require.False(t, strings.ContainsAny(escaped, "\r\n"))
		require.Equal(t, escaped, escapeMonitorText(escaped))
		require.Equal(t, escapeQuestionMarks(escaped), escapeQuestionMarks(escapeQuestionMarks(escaped)))
	})
}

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
	r := newResource[Pool](newDevice(Config{}), pools, "")
	f.Fuzz(func(t *testing.T, partition, subPath, name string) {
		pool := Pool{Partition: partition, SubPath: subPath, Name: name}
		once := r.canonical(pool)
		require.Equal(t, pool.ObjectID(), once.ObjectID())
		require.Equal(t, once, r.canonical(once))
	})
}

func FuzzClock(f *testing.F) {
	for _, seed := range []string{"0", "1:0:30", "1:2:3:4", "1:2:3:4:5", "-1"} {
		f.Add(seed)
	}
	field := &wireField{option: parseTags("clock")}
	f.Fuzz(func(t *testing.T, text string) {
		if seconds, ok := parseClock(text); ok && seconds < 1<<31 {
			duration := reflect.New(durationType).Elem()
			require.NoError(t, field.decode(text, duration))
			again, _ := parseClock(field.encode(duration).(string))
			require.Equal(t, seconds, again)
		}
	})
}
