package api

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"sync"

	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

// ErrPeerFailed means that the primary of an HA pair could not pass a write on.
var ErrPeerFailed = errors.New("the HA peer did not take the change")

// The NITRO error codes that need more than a sentinel.
const (
	CodeExists         = "273"
	codeFailedOnPeer   = "349"
	CodeNoSuchKind     = "1232"
	CodeNotTLS         = "1544"
	CodeRebindUnbound  = "3117"
	statusWithWarning  = 209
	attemptsAtFullSlot = 3
)

// envelope heads every reply, and each item of a bulk reply.
type envelope struct {
	Code      json.Number `json:"errorcode"`
	Message   string      `json:"message"`
	Severity  string      `json:"severity"`
	SessionID string      `json:"sessionid"`
	Items     []envelope  `json:"response"`
}

// parseEnvelope gives the zero envelope for a body that has none.
func parseEnvelope(body []byte) (e envelope) {
	if json.Unmarshal(body, &e) != nil {
		return envelope{}
	}
	return e
}

// opensWithSuccess spares most replies, of which some are long, a parse for the envelope.
var opensWithSuccess = regexp.MustCompile(`^\{\s*"errorcode":\s*0\s*,`)

// classify goes by the code: status 599 covers most refusals and means nothing.
func (c *Client) classify(reply *rest.Reply) rest.Verdict {
	if reply.Status == http.StatusOK && opensWithSuccess.Match(reply.Body) {
		return rest.Verdict{}
	}
	e := parseEnvelope(reply.Body)
	switch {
	case reply.Status == http.StatusMultiStatus && len(e.Items) > 0, reply.Status == statusWithWarning:
		return rest.Verdict{Outcome: rest.Done}
	case reply.Status == http.StatusMultiStatus:
		return rest.Verdict{Outcome: rest.Unknown, Message: "a bulk call failed in part, and the reply does not say where"}
	case e.Code == "", e.Code == "0":
		return rest.Verdict{}
	}
	return c.judge(reply, e)
}

func (c *Client) judge(reply *rest.Reply, e envelope) rest.Verdict {
	v := rest.Verdict{Outcome: rest.Refused, Code: e.Code.String(), Message: e.Message}
	switch v.Code {
	case "0", "1067", "1546", "1587": // feature off, certificate replaced, links broken
		v.Outcome = rest.Done
	case codeFailedOnPeer:
		v.Outcome = rest.Done
		c.peer.note(reply, v)
	case "347", "457", "458": // propagation failed
		v.Outcome = rest.Unknown
		c.peer.note(reply, v)
	case "444", "1026", "1027":
		v.Outcome = rest.Expired
	case "291", "292", "293", "366", "412", "1461":
		v.Outcome = rest.Busy
	case "445", "446": // too many logins
		v.Outcome, v.Attempts = rest.Busy, attemptsAtFullSlot
	default:
		if v.Err = sentinelOf(v.Code); strings.EqualFold(e.Severity, "WARNING") {
			v.Outcome = rest.Done
		}
	}
	return v
}

func sentinelOf(code string) error {
	switch code {
	case "258", "344", "351", "430", "461", "462", "463", "538", "1388", "1540", "2054", "2171", "3441", // absent
		"1208", "1303", "1410", "1542", "1545", "2097", "2170", "3093": // not bound
		return reconcile.ErrNotFound
	case CodeExists, "304", "432", "433", "528", "532", "1335", "1642", "2133", "2305", "3041", "3094":
		return reconcile.ErrExists
	case "315", "810", "832", "1070", "1325", "1371", "1372", "1409", "1541", "2131",
		"761", "829", "837", "877", "879", "1574", "1797", "1798", "1936", "2325", "3207", "3249", "3593", "3676", "3680":
		return reconcile.ErrInUse
	case "354", "355", "1025", "1244":
		return reconcile.ErrUnauthorized
	case "2138":
		return reconcile.ErrForbidden
	case "356", CodeNoSuchKind: // not licensed, and not a resource of this release
		return reconcile.ErrUnavailable
	case "1028", "1044", "1203":
		return reconcile.ErrStandby
	}
	return nil
}

func deviceError(reply *rest.Reply, v rest.Verdict) error {
	if v.Outcome == rest.Unknown {
		v.Err = reconcile.ErrOutcomeUnknown
	}
	return &reconcile.DeviceError{
		Operation: reply.Request.Method + " " + reply.Request.Path, Status: reply.Status,
		Code: v.Code, Message: reply.Redact(v.Message), Err: v.Err,
	}
}

// RefusalCode is the NITRO code of a write that surely did not happen, or "".
func RefusalCode(err error) string {
	if refusal, ok := errors.AsType[*reconcile.DeviceError](err); ok && !errors.Is(err, reconcile.ErrOutcomeUnknown) {
		return refusal.Code
	}
	return ""
}

// peerFailures gathers the writes that did not reach the HA peer. They do not
// stop the work, which could leave a replace half done.
type peerFailures struct {
	mu    sync.Mutex
	first error
	count int
}

func (p *peerFailures) note(reply *rest.Reply, v rest.Verdict) {
	if reply.Request.Safety == rest.ReadOnly || isLeaseWrite(reply.Request) {
		return // the peer has missed no configuration
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.count++; p.first == nil {
		p.first = deviceError(reply, v)
	}
}

// TakePeerFailures reports the writes that did not reach the HA peer, once.
func (c *Client) TakePeerFailures() error {
	p := &c.peer
	p.mu.Lock()
	defer p.mu.Unlock()
	first, count := p.first, p.count
	p.first, p.count = nil, 0
	switch count {
	case 0:
		return nil
	case 1:
		return fmt.Errorf("%w: %w", ErrPeerFailed, first)
	}
	return fmt.Errorf("%w: %w, and %d more writes", ErrPeerFailed, first, count-1)
}
