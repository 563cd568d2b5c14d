package rest_test

import (
	"bytes"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/internal/testcert"
	"github.com/trueup/trueup/transport"
)

func logged(log *bytes.Buffer) transport.Options {
	return transport.Options{Logger: slog.New(slog.NewJSONHandler(log, &slog.HandlerOptions{Level: slog.LevelDebug}))}
}

func TestSecretsReachNoOutput(t *testing.T) {
	const secret = `hunter2 "<&>/\ hunter2`
	type object = map[string]any
	key := testcert.SelfSigned("a").Key
	keyLine := strings.Split(key, "\n")[2]
	requests := map[string]rest.Request{
		"header":        {Header: http.Header{"X-Auth-Token": {secret}}},
		"bearer":        {Header: http.Header{"Authorization": {"Bearer hunter2hunter2"}}},
		"cookie":        {Header: http.Header{"Cookie": {"TOKEN=hunter2hunter2"}}},
		"nested key":    {Body: object{"a": []any{object{"PassPlain": secret}}}},
		"secret object": {Body: object{"passplain": object{"inner": []string{secret}}}},
		"default key":   {Body: object{"password": secret}},
		"path":          {Path: "/tokens/" + rest.Escape(rest.Escape(secret)), Query: "t=" + rest.Escape(secret), Secrets: []string{secret}},
		"declared":      {Body: object{"comment": "see declared-hunter2"}},
		"raw":           {Raw: []byte(secret)},
		"raw key":       {Raw: []byte(key)},
		"pasted key":    {Body: object{"comment": "oops " + key}},
	}
	// Each device repeats all that it was sent.
	everything := func(r *http.Request) string {
		body, _ := io.ReadAll(r.Body)
		_, bearer, _ := strings.Cut(r.Header.Get("Authorization"), " ")
		_, cookie, _ := strings.Cut(r.Header.Get("Cookie"), "=")
		text := fmt.Sprintln(r.RequestURI, r.Header.Get("X-Auth-Token"), bearer, cookie, string(body))
		if strings.Contains(text, keyLine) {
			text = "bad line " + keyLine + " in " + text
		}
		return text
	}
	asJSON := func(status int) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			body, _ := rest.Marshal(object{"message": everything(r)})
			answer(status, string(body))(w, r)
		}
	}
	devices := map[string]http.HandlerFunc{
		"success": asJSON(200),
		"refusal": asJSON(400),
		"text":    func(w http.ResponseWriter, r *http.Request) { answer(400, everything(r))(w, r) },
		"drop":    drop,
	}
	for deviceName, handler := range devices {
		d := serve(t, handler)
		for name, request := range requests {
			t.Run(deviceName+"/"+name, func(t *testing.T) {
				var log bytes.Buffer
				client := connect(t, d.URL, rest.Config{Transport: logged(&log), Secrets: rest.Secrets{
					Headers: []string{"x-auth-token"}, Keys: []string{"passplain"}, Values: []string{"declared-hunter2", ""},
				}})
				request.Method, request.Path = http.MethodPost, "/things"+request.Path
				output := fmt.Sprintf("%+v", do(t, client, request)) + log.String()
				assert.Contains(t, log.String(), "/things")
				assert.NotContains(t, output, "hunter2")
				assert.NotContains(t, output, keyLine)
			})
		}
	}
}

func TestSecretsInRepliesReachNoOutput(t *testing.T) {
	for _, body := range []string{
		`{"files":[{"filecontent":"hunter2"}],"again":"hunter2"}`,
		`{"files":[{"filecontent":"hunter2`,
		`{"note":"-----BEGIN RSA PRIVATE KEY-----\nhunter2"}`,
		"-----BEGIN PRIVATE KEY-----\nhunter2\n-----END PRIVATE KEY-----",
		`{"note":"` + strings.Repeat("x", 286) + `hunter2","password":"hunter2"}`,
	} {
		var log bytes.Buffer
		d := serve(t, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Set-Cookie", "t=hunt")
			answer(400, body)(w, r)
		})
		err := do(t, connect(t, d.URL, rest.Config{Transport: logged(&log), Secrets: rest.Secrets{Keys: []string{"filecontent"}}}), get)
		require.Error(t, err)
		assert.NotContains(t, err.Error()+log.String(), "hunt")
	}
}

func TestLogKeepsWhatIsNotSecret(t *testing.T) {
	var log bytes.Buffer
	client := connect(t, serve(t, ok).URL, rest.Config{Transport: logged(&log)})
	reply, err := client.Do(t.Context(), rest.Request{Method: http.MethodPost, Path: "/a", Body: map[string]string{"name": "web1", "password": "red"}})
	require.NoError(t, err)
	for _, want := range []string{`"method":"POST"`, `"status":200`, `{\"name\":\"web1\",\"password\":\"[redacted]\"}`, `{\"items\":[\"a\"]}`} {
		assert.Contains(t, log.String(), want)
	}
	assert.Equal(t, "[redacted] \ufffd[2J\ufffdé", reply.Redact(reply.Redact("red\n\x1b[2J\u202eé")))
}
