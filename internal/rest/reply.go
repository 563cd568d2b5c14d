package rest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"net/http"
	"regexp"
	"strconv"
	"time"

	"github.com/trueup/trueup/reconcile"
)

// Reply is a complete answer from the device.
type Reply struct {
	// Request is what was asked, with Method and Safety filled in.
	Request *Request
	Status  int
	Header  http.Header
	Body    []byte

	redactor func() *redactor
}

// Redact makes text fit for an error: it removes the secrets that the request
// or this reply carried, and whatever could drive a terminal.
func (r *Reply) Redact(text string) string { return r.redactor().text(text) }

// Date is the time by the device's clock, to the second.
func (r *Reply) Date() (time.Time, error) {
	date, err := http.ParseTime(r.Header.Get("Date"))
	if err != nil {
		return date, errors.New("the reply has no Date header, so the device's time is not known")
	}
	return date, nil
}

// Outcome is what became of one attempt.
type Outcome int

const (
	// Done means that the request was carried out.
	Done Outcome = iota + 1
	// Refused means that it failed, and repeating it cannot help.
	Refused
	// Busy means that it was not carried out, and may succeed later.
	Busy
	// Expired means that it was not carried out because the token is dead. It is
	// repeated at once with a new login; twice in a row is a refusal.
	Expired
	// Unknown means that it may have been carried out.
	Unknown
)

// Verdict is a vendor's reading of a reply. Any field may be left out.
type Verdict struct {
	// Outcome defaults by status: Done for 2xx, Busy for 408 and 429, Unknown for
	// 5xx, and otherwise Refused.
	Outcome Outcome
	// Code and Message are the device's words; Message defaults to an excerpt of
	// the body. Secrets are removed afterwards.
	Code, Message string
	// Err is the reconcile sentinel that the failure amounts to. It defaults to
	// ErrUnauthorized for an Expired reply, and for a Refused one with status 401.
	// With status 403 it is ErrForbidden, also in place of ErrUnauthorized, unless
	// the request is a write and Code is set.
	// A body that is not JSON comes from a web server or proxy in front of the
	// API, so it never counts as ErrNotFound.
	Err error
	// After is the least wait before a retry. It defaults to Retry-After.
	After time.Duration
	// Attempts lowers the limit on attempts, for a fault that may never pass.
	Attempts int
}

// fewAttempts is the limit for faults that are more often lasting than not.
const fewAttempts = 3

// judge classifies a reply and, if it is a success, decodes it.
func (c *Client) judge(call *call, reply *Reply) Verdict {
	if reply.Status/100 == 3 {
		verdict := Verdict{Outcome: Refused, Message: fmt.Sprintf("redirected to %q; redirects are not followed, so check the URL", reply.Header.Get("Location"))}
		if reply.Status == http.StatusSeeOther { // the usual answer to a POST that worked
			verdict.Outcome, verdict.Attempts = Unknown, 1
		}
		return verdict
	}
	var verdict Verdict
	if c.config.Classify != nil {
		verdict = c.config.Classify(reply)
	}
	verdict.Outcome = cmp.Or(verdict.Outcome, outcomeOf(reply.Status))
	if verdict.Outcome == Done {
		return reply.decode()
	}
	if verdict.Err == nil && (verdict.Outcome == Expired || verdict.Outcome == Refused && reply.Status == http.StatusUnauthorized) {
		verdict.Err = reconcile.ErrUnauthorized
	}
	if verdict.Outcome == Refused && reply.Status == http.StatusForbidden {
		verdict.Err = forbidden(call, verdict)
	}
	if errors.Is(verdict.Err, reconcile.ErrNotFound) && reply.isMalformed() {
		verdict.Err = nil
	}
	if verdict.Message == "" {
		verdict.Message = reply.describe()
	}
	verdict.After = cmp.Or(verdict.After, retryAfter(reply.Header))
	return verdict
}

// forbidden gives the sentinel of a refusal with status 403.
func forbidden(call *call, verdict Verdict) error {
	// A write may be refused for a reason that the vendor knows, such as a quota.
	unexplained := verdict.Err == nil && (verdict.Code == "" || call.Safety == ReadOnly)
	switch {
	case !unexplained && !errors.Is(verdict.Err, reconcile.ErrUnauthorized):
		return verdict.Err
	case call.step != nil: // the engine does without a forbidden kind, but not without a login
		return reconcile.ErrUnauthorized
	}
	return reconcile.ErrForbidden
}

func outcomeOf(status int) Outcome {
	switch {
	case status/100 == 2:
		return Done
	case status == http.StatusRequestTimeout, status == http.StatusTooManyRequests:
		return Busy
	case status >= 500:
		return Unknown
	}
	return Refused
}

func retryAfter(header http.Header) time.Duration {
	value := header.Get("Retry-After")
	if seconds, err := strconv.ParseInt(value, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if date, err := http.ParseTime(value); err == nil {
		return time.Until(date)
	}
	return 0
}

// decode keeps a success that cannot be read from passing for an empty result.
func (r *Reply) decode() Verdict {
	body, into := bytes.TrimSpace(r.Body), r.Request.Into
	isEmpty := len(body) == 0 || string(body) == "null"
	var shapeErr error
	if into != nil && !isEmpty {
		// Decoding checks the syntax as well, so a good reply needs no pass of its own for that.
		if shapeErr = unmarshalAll(body, into); shapeErr == nil {
			return Verdict{Outcome: Done}
		}
	}
	switch {
	case r.isMalformed():
		return Verdict{Outcome: Unknown, Attempts: fewAttempts, Message: r.describe()}
	case isEmpty && (into != nil || r.Request.Method == http.MethodGet):
		return Verdict{Outcome: Unknown, Attempts: fewAttempts, Message: "the reply is empty"}
	case shapeErr != nil:
		return Verdict{Outcome: Unknown, Attempts: 1, Message: "the reply has an unexpected shape: " + shapeErr.Error()}
	}
	return Verdict{Outcome: Done}
}

func (r *Reply) isMalformed() bool {
	return len(bytes.TrimSpace(r.Body)) > 0 && !json.Valid(r.Body)
}

var htmlTitle = regexp.MustCompile(`(?is)<title[^>]*>(.*?)</title>`)

// describe stands in for a message that the vendor did not find.
func (r *Reply) describe() string {
	body, redactor := bytes.TrimSpace(r.Body), r.redactor()
	switch {
	case len(body) == 0:
		return cmp.Or(http.StatusText(r.Status), "the reply is empty")
	case json.Valid(body):
		return redactor.excerpt(redactor.body(body))
	case body[0] == '<':
		if title := htmlTitle.FindSubmatch(body); title != nil {
			return "the reply is an HTML page, not JSON: " + redactor.excerpt(html.UnescapeString(string(title[1])))
		}
		return "the reply is an HTML page, not JSON"
	case bytes.ContainsAny(body, "{["): // secret keys cannot be found in it, so none of it is shown
		return "the reply is cut off or is not valid JSON"
	}
	return "the reply is not JSON: " + redactor.excerpt(string(body))
}
