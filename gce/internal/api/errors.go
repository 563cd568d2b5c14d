package api

import (
	"encoding/json"
	"errors"
	"net/http"
	"strings"

	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

// classify reads an error that comes at once.
func classify(reply *rest.Reply) rest.Verdict {
	var body struct {
		Error struct {
			Message string
			Errors  []struct{ Reason string }
		}
	}
	if reply.Status < http.StatusBadRequest || json.Unmarshal(reply.Body, &body) != nil {
		return rest.Verdict{}
	}
	verdict := rest.Verdict{Message: body.Error.Message}
	if len(body.Error.Errors) > 0 {
		verdict.Code = body.Error.Errors[0].Reason
	}
	if verdict.Err = sentinelFor(verdict.Code, reply.Status); passes(verdict.Code) {
		verdict.Outcome, verdict.Err = rest.Busy, nil
	}
	return verdict
}

// fault gives one spelling to a reason, such as "alreadyExists", and to the code
// that the same fault has inside an operation, "RESOURCE_ALREADY_EXISTS".
func fault(code string) string {
	return strings.TrimPrefix(strings.ToLower(strings.ReplaceAll(code, "_", "")), "resource")
}

// passes reports whether the request did nothing and may succeed later.
func passes(code string) bool {
	switch fault(code) {
	case "notready", "ratelimitexceeded", "userratelimitexceeded", "operationrateexceeded":
		return true
	}
	return false
}

func sentinelFor(code string, status int) error {
	switch fault(code) {
	case "notfound":
		return reconcile.ErrNotFound
	case "alreadyexists", "ipinusebyanotherresource":
		return reconcile.ErrExists
	case "inusebyanotherresource":
		return reconcile.ErrInUse
	case "conditionnotmet", "memberalreadyexists":
		return reconcile.ErrStale
	case "invalid", "invalidfieldvalue", "required":
		return reconcile.ErrInvalid
	case "quotaexceeded":
		return nil
	}
	switch status {
	case http.StatusUnauthorized, http.StatusForbidden:
		return reconcile.ErrUnauthorized
	case http.StatusPreconditionFailed:
		return reconcile.ErrStale
	}
	return nil
}

// IsNotFound reports whether err says that something does not exist.
func IsNotFound(err error) bool { return errors.Is(err, reconcile.ErrNotFound) }

// IsStale reports whether err says that an object has changed since it was read.
func IsStale(err error) bool { return errors.Is(err, reconcile.ErrStale) }
