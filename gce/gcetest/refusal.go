package gcetest

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// refusal is an error of the API, which comes at once or inside an operation.
type refusal struct {
	status  int
	reason  string
	message string
	// code replaces the operation code that derives from reason.
	code string
	// late marks a refusal that only ever comes inside the operation.
	late    bool
	details []any
}

func refuse(status int, reason, format string, args ...any) *refusal {
	return &refusal{status: status, reason: reason, message: fmt.Sprintf(format, args...)}
}

func badRequest(reason, format string, args ...any) *refusal {
	return refuse(http.StatusBadRequest, reason, format, args...)
}

func notFound(path string) *refusal {
	return refuse(http.StatusNotFound, "notFound", "The resource '%s' was not found", path)
}

func notReady(r ref) *refusal {
	return badRequest("resourceNotReady", "The resource '%s' is not ready", r.path())
}

func inUse(r, user ref) *refusal {
	return badRequest("resourceInUseByAnotherResource", "The %s resource '%s' is already being used by '%s'",
		snake(singular(r.collection)), r.path(), user.path())
}

func rateLimited(detail string) *refusal {
	r := refuse(http.StatusForbidden, "rateLimitExceeded", "Rate Limit Exceeded")
	r.details = []any{doc{"@type": "type.googleapis.com/google.rpc.ErrorInfo", "reason": detail, "domain": "googleapis.com"}}
	return r
}

func (r *refusal) inOperation() *refusal {
	r.late = true
	return r
}

// mayBeLate tells a refusal about the project's state from one about the request.
func (r *refusal) mayBeLate() bool {
	return slices.Contains([]string{"notFound", "alreadyExists", "resourceInUseByAnotherResource", "memberAlreadyExists", "quotaExceeded"}, r.reason)
}

func (r *refusal) reply() doc {
	domain := "global"
	if r.status == http.StatusForbidden {
		domain = "usageLimits"
	}
	return clone(doc{"error": doc{
		"code": r.status, "message": r.message, "details": r.details,
		"errors": []any{doc{"message": r.message, "domain": domain, "reason": r.reason}},
	}})
}

func (r *refusal) operationCode() string {
	switch {
	case r.code != "":
		return r.code
	case r.reason == "notFound", r.reason == "alreadyExists":
		return "RESOURCE_" + strings.ToUpper(snake(r.reason))
	case r.reason == "invalid":
		return "INVALID_FIELD_VALUE"
	}
	return strings.ToUpper(snake(r.reason))
}

var wordStart = regexp.MustCompile(`[A-Z]`)

func snake(camel string) string { return strings.ToLower(wordStart.ReplaceAllString(camel, "_$0")) }

// fail keeps the first refusal, so that checks read as a plain sequence.
func (c *call) fail(r *refusal) {
	if c.refusal == nil {
		c.refusal = r
	}
}

// check refuses a field's value unless ok, which it returns.
func (c *call) check(ok bool, field string, value any, why string) bool {
	if !ok {
		if value == nil {
			value = ""
		}
		c.fail(badRequest("invalid", "Invalid value for field 'resource.%s': '%v'. %s", field, value, why))
	}
	return ok
}

func (c *call) require(d doc, key string) bool {
	if !has(d, key) {
		c.fail(badRequest("required", "Required field 'resource.%s' not specified", key))
	}
	return has(d, key)
}

func (c *call) between(d doc, path string, low, high float64) {
	visit(d, path, func(holder doc, key string) {
		n, ok := holder[key].(float64)
		c.check(ok && n >= low && n <= high, path, holder[key], fmt.Sprintf("Must be between %v and %v.", low, high))
	})
}

func (c *call) oneOf(d doc, path, values string) {
	visit(d, path, func(holder doc, key string) {
		c.check(slices.Contains(strings.Fields(values), text(holder, key)), path, holder[key], "Must be one of: "+values+".")
	})
}

// unique refuses two elements with one value of key, and returns the values.
func (c *call) unique(items []doc, key string) map[string]bool {
	seen := map[string]bool{}
	for _, item := range items {
		value := fmt.Sprint(item[key])
		c.check(!seen[value], key, value, "Duplicate values are not allowed.")
		seen[value] = true
	}
	return seen
}

// matchFingerprint holds the request's fingerprint at key against the current one.
func (c *call) matchFingerprint(sent doc, key, current string) {
	if c.require(sent, key) && sent[key] != current {
		c.fail(refuse(http.StatusPreconditionFailed, "conditionNotMet", "Invalid fingerprint."))
	}
}

var (
	namePattern       = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$`) })
	labelKeyPattern   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\p{Ll}\p{Lo}][\p{Ll}\p{Lo}\p{N}_-]*$`) })
	labelValuePattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\p{Ll}\p{Lo}\p{N}_-]*$`) })
)

func (c *call) checkName(field, name string) {
	c.check(namePattern().MatchString(name), field, name, "Must be a match of regex '(?:[a-z](?:[-a-z0-9]{0,61}[a-z0-9])?)'")
}

func (c *call) checkLabels(body doc) {
	labels := child(body, "labels")
	c.check(len(labels) <= 64, "labels", "", "At most 64 labels are allowed.")
	for key, value := range labels {
		s, ok := value.(string)
		// Counted here, since a count of Unicode classes makes a pattern of megabytes.
		short := max(utf8.RuneCountInString(key), utf8.RuneCountInString(s)) <= 63
		c.check(ok && short && labelKeyPattern().MatchString(key) && labelValuePattern().MatchString(s), "labels", "",
			fmt.Sprintf("Label '%s' violates format constraints.", key))
	}
	if len(labels) == 0 {
		delete(body, "labels")
	}
}
