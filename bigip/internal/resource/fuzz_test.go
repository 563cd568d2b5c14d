package resource

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/bigip/internal/api"
)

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

type monitored struct {
	Monitors    []string       `json:"monitors" f5:"monitors"`
	MinMonitors *int           `json:"minMonitors" f5:"quorum"`
	Expiration  *time.Duration `json:"expiration" f5:"clock"`
}

// roundTrip reads a reply, writes it, and reads that again.
func roundTrip(t *testing.T, reply api.Props) (once, twice monitored) {
	fields, err := format.FieldsOf(reflect.TypeOf(once))
	require.NoError(t, err)
	if fields.Decode(reply, reflect.ValueOf(&once).Elem()) != nil {
		return monitored{}, monitored{}
	}
	body := new(Resource).newBody(nil, nil)
	body.put(fields, reflect.ValueOf(once))
	require.NoError(t, fields.Decode(body.Props, reflect.ValueOf(&twice).Elem()))
	return once, twice
}

func FuzzMonitorRule(f *testing.F) {
	for _, seed := range []string{"/Common/a and /Common/b ", "min 1 of { /Common/a /Common/b }", "default", "min 9 of {", ""} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, rule string) {
		once, twice := roundTrip(t, api.Props{"monitor": rule})
		require.Equal(t, once.Monitors, twice.Monitors)
	})
}

func FuzzClock(f *testing.F) {
	for _, seed := range []string{"0", "1:0:30", "1:2:3:4", "1:2:3:4:5", "-1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if seconds, ok := parseClock(text); ok && seconds < 1<<31 {
			once, twice := roundTrip(t, api.Props{"expiration": text})
			require.Equal(t, time.Duration(seconds)*time.Second, *once.Expiration)
			require.Equal(t, once, twice)
		}
	})
}
