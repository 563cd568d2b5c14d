package api

import (
	"bytes"
	"encoding/json"
	"errors"
	"net/http"
	"regexp"
	"strings"

	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

var errTransactionLost = errors.New("the device has dropped the transaction")

// errorCode finds the code of a configuration error, whose wording changes
// between versions.
var errorCode = regexp.MustCompile(`\b([0-9a-f]{8}):\d: `)

func (d *Device) classify(reply *rest.Reply) rest.Verdict {
	if bytes.Contains(reply.Body, []byte("Configuration Utility restarting")) && !json.Valid(reply.Body) {
		d.restarts.Add(1)
		return rest.Verdict{Outcome: rest.Busy, Message: "the management plane is restarting"}
	}
	var body struct{ Message string }
	if reply.Status/100 == 2 || json.Unmarshal(reply.Body, &body) != nil {
		return rest.Verdict{}
	}
	verdict := readMessage(body.Message)
	says := func(text string) bool { return strings.Contains(body.Message, text) }
	switch request := reply.Request; {
	case verdict.Code != "":
	case reply.Status == http.StatusForbidden, reply.Status == http.StatusUnauthorized && says("Authorization failed: user="):
		verdict.Err = reconcile.ErrForbidden
	case reply.Status == http.StatusUnauthorized && request.Path != loginPath:
		verdict.Outcome = rest.Expired
	case reply.Status == http.StatusNotFound && says("not registered"):
		d.restarts.Add(1)
		verdict.Outcome = rest.Busy
	case says("connection to mcpd has been lost"):
		d.restarts.Add(1)
		verdict.Outcome = rest.Unknown
	case says("TimeoutException"): // the command may still complete
		verdict.Outcome = rest.Unknown
	case reply.Status == http.StatusNotFound && (request.Header.Get(transactionHeader) != "" || strings.HasPrefix(request.Path, transactionRoot)):
		verdict.Err = errTransactionLost
	}
	return verdict
}

func readMessage(message string) rest.Verdict {
	verdict := rest.Verdict{Message: message}
	if match := errorCode.FindStringSubmatch(message); match != nil {
		verdict.Code, verdict.Message = match[1], strings.Replace(message, match[0], "", 1)
	}
	switch verdict.Code {
	case "01020036", "01070022":
		verdict.Err = reconcile.ErrNotFound
	case "01020066", "0107176c", "0107003a", "01070333":
		verdict.Err = reconcile.ErrExists
	case "01070110", "01070265", "01070083", "01070344", "01070320", "01071349", "0107082a":
		verdict.Err = reconcile.ErrInUse
	case "01070822":
		if verdict.Err = reconcile.ErrForbidden; strings.Contains(message, "metadata") {
			verdict.Message += "; this account's role may not write metadata, so set MarksInDescription (BIGIP_MARKS=description)"
		}
	case "01070734", "01070151": // these cover many faults, of which one is a missing reference
		if missingReference.MatchString(message) {
			verdict.Err = reconcile.ErrNotFound
		}
	}
	return verdict
}

var missingReference = regexp.MustCompile(`Unable to find|a missing|not found|does not exist`)
