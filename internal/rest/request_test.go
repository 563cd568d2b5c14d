package rest_test

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

type received struct{ Target, Type, Body string }

func echo(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	_ = json.NewEncoder(w).Encode(received{r.RequestURI, r.Header.Get("Content-Type"), string(body)})
}

func TestRequestsGoOutAsGiven(t *testing.T) {
	client := connect(t, serve(t, echo).URL+"/base/", rest.Config{})
	for _, c := range []struct {
		request rest.Request
		want    received
	}{
		{rest.Request{Path: "/s/" + rest.Escape(rest.Escape("a#b c"))}, received{Target: "/base/s/a%2523b%2520c"}},
		{rest.Request{Path: "/s/" + rest.Escape("{a}/é?+")}, received{Target: "/base/s/%7Ba%7D%2F%C3%A9%3F%2B"}},
		{rest.Request{Path: "/~P~10.0.0.1%252:80", Query: "z=1&args=a:%2Fb,c:d&$top=1"}, received{Target: "/base/~P~10.0.0.1%252:80?z=1&args=a:%2Fb,c:d&$top=1"}},
		{rest.Request{Method: http.MethodPut, Path: "/a", Body: []string{"a<b && c"}}, received{"/base/a", "application/json", `["a<b && c"]`}},
		{rest.Request{Method: http.MethodPost, Path: "/a", Raw: []byte("x\r\n")}, received{"/base/a", "application/octet-stream", "x\r\n"}},
		{rest.Request{Method: http.MethodPost, Path: "/a", Raw: []byte("x"), Header: http.Header{"content-type": {"text/plain"}}}, received{"/base/a", "text/plain", "x"}},
	} {
		var got received
		c.request.Into = &got
		require.NoError(t, do(t, client, c.request))
		assert.Equal(t, c.want, got)
	}
}

func TestLargeNumbersKeepTheirDigits(t *testing.T) {
	var got any
	require.NoError(t, do(t, connect(t, serve(t, answer(200, "9007199254740993")).URL, rest.Config{}), rest.Request{Path: "/a", Into: &got}))
	assert.Equal(t, json.Number("9007199254740993"), got)
}

func TestBadRequestsAreNotSent(t *testing.T) {
	d := serve(t, ok)
	client := connect(t, d.URL, rest.Config{})
	requests := []rest.Request{
		{Path: "/a", Query: "a=b#c"},
		{Path: "/a", Query: "a=b c"},
		{Path: "/a", Body: make(chan int)},
		{Path: "/a", Body: 1, Raw: []byte("a")},
		{Path: "/a", Header: http.Header{"X-Token": {"from a file\n"}}},
		{Path: "/a", Header: http.Header{"Idempotency-Key": {"1"}}},
	}
	for _, path := range []string{"", "*", "a", "@localhost/a", d.URL + "/a", "//localhost/a", "/pool/", "/pool/..", "/a b", "/a?b", "/a#b", "/a%", "/é"} {
		requests = append(requests, rest.Request{Path: path})
	}
	for _, request := range requests {
		request.Method = http.MethodPost
		require.ErrorIs(t, do(t, client, request), reconcile.ErrInvalid, "%+v", request)
	}
	assert.Zero(t, d.hits.Load())
}

func TestNothingLeavesForAnotherHost(t *testing.T) {
	other := serve(t, ok)
	for _, status := range []int{301, 302, 303, 307, 308} {
		d := serve(t, http.RedirectHandler(other.URL+"/elsewhere", status).ServeHTTP)
		client := connect(t, d.URL, rest.Config{Classify: func(*rest.Reply) rest.Verdict { return rest.Verdict{Outcome: rest.Done} }})
		require.ErrorContains(t, do(t, client, get), other.URL+"/elsewhere")
		assert.Equal(t, status == 303, errors.Is(do(t, client, post), reconcile.ErrOutcomeUnknown))
	}

	client := connect(t, serve(t, echo).URL+"/base", rest.Config{})
	for _, link := range []string{other.URL + "/a%2Fb?$skip=2", other.URL + "/base/a%2Fb?$skip=2", "/a%2Fb?$skip=2"} {
		request, err := client.Link(link)
		require.NoError(t, err)
		var got received
		request.Into = &got
		require.NoError(t, do(t, client, request))
		assert.Equal(t, "/base/a%2Fb?$skip=2", got.Target)
	}
	_, err := client.Link("nowhere")
	require.ErrorContains(t, err, "malformed link")
	assert.Zero(t, other.hits.Load())
}
