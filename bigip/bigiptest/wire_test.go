package bigiptest_test

import (
	"cmp"
	"io"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/bigip/bigiptest"
)

// client speaks HTTP to a simulator.
type client struct {
	*bigiptest.Server
	t      *testing.T
	header map[string]string
}

func start(t *testing.T, options bigiptest.Options) *client {
	t.Helper()
	s, err := bigiptest.Start(options)
	require.NoError(t, err)
	t.Cleanup(s.Close)
	return &client{s, t, map[string]string{}}
}

// send takes a path below /mgmt/tm, or an absolute one.
func (c *client) send(method, path, body string) (status int, reply string) {
	c.t.Helper()
	if path[0] != '/' {
		path = "/mgmt/tm/" + path
	}
	r, err := http.NewRequestWithContext(c.t.Context(), method, c.URL+path, strings.NewReader(body))
	require.NoError(c.t, err)
	r.SetBasicAuth(c.Username, c.Password)
	for name, value := range c.header {
		r.Header.Set(name, value)
	}
	response, err := http.DefaultClient.Do(r)
	require.NoError(c.t, err)
	defer func() { _ = response.Body.Close() }()
	content, err := io.ReadAll(response.Body)
	require.NoError(c.t, err)
	return response.StatusCode, string(content)
}

// play runs lines of `METHOD path body => status | text | !text`, and gives the
// last reply. The status defaults to 200; the reply must hold each text and no !text.
func (c *client) play(script string) (reply string) {
	c.t.Helper()
	for line := range strings.Lines(strings.TrimSpace(script)) {
		request, want, _ := strings.Cut(strings.TrimSpace(line), " => ")
		words := append(strings.SplitN(request, " ", 3), "")
		var status int
		status, reply = c.send(words[0], words[1], words[2])
		wants := strings.Split(cmp.Or(want, "200"), " | ")
		require.Equal(c.t, wants[0], strconv.Itoa(status), "%s\n%s", request, reply)
		for _, text := range wants[1:] {
			if absent, ok := strings.CutPrefix(text, "!"); ok {
				require.NotContains(c.t, reply, absent, request)
			} else {
				require.Contains(c.t, reply, text, request)
			}
		}
	}
	return reply
}

// transact queues the commands and commits them, expecting want as play does.
func (c *client) transact(commands, want string) (path string) {
	c.t.Helper()
	id := regexp.MustCompile(`\d{16}`).FindString(c.play(`POST transaction {}`))
	c.header["X-F5-REST-Coordination-Id"] = id
	require.Contains(c.t, c.play(commands), "commandsstate")
	clear(c.header)
	c.play("PATCH transaction/" + id + ` {"state":"VALIDATING"} => ` + want)
	return "transaction/" + id
}
