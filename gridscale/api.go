package gridscale

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"strings"
	"time"

	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

const requestsPath = "/requests/"

var errNoConnection = errors.New("gridscale.Schema has no connection: use NewClient")

// api speaks the protocol. Its zero value has no connection.
type api struct {
	rest            *rest.Client
	shutdownTimeout time.Duration
	disableHotplug  bool
}

func newAPI(config Config) (a *api, err error) {
	a = &api{shutdownTimeout: config.ShutdownTimeout, disableHotplug: config.DisableHotplug}
	limit := new(rateLimit)
	a.rest, err = rest.New(rest.Config{
		URL:       config.URL,
		Transport: config.Transport,
		Header:    http.Header{"X-Auth-Userid": {config.UserUUID}, "X-Auth-Token": {config.Token}},
		Secrets:   rest.Secrets{Headers: []string{"X-Auth-Token"}, Keys: []string{"console_token", "user_data"}, Values: []string{config.Token}},
		Before:    func(ctx context.Context, _ http.Header) error { return limit.wait(ctx, a.rest.Pause) },
		After:     func(reply *rest.Reply) { limit.observe(reply.Header) },
		Classify:  classify,
	})
	return a, err
}

// progress is what a poll says of a request.
type progress struct {
	Status  string `json:"status"`
	Message string `json:"message"`
}

func classify(reply *rest.Reply) rest.Verdict {
	if reply.Status/100 == 2 {
		return rest.Verdict{}
	}
	if id, isPoll := strings.CutPrefix(reply.Request.Path, requestsPath); isPoll {
		// A poll may report a failed request under an error status.
		var polled map[string]progress
		if json.Unmarshal(reply.Body, &polled) == nil && polled[id].Status != "" {
			return rest.Verdict{Outcome: rest.Done}
		}
	}
	var body struct{ ID, Title, Description, Message string }
	_ = json.Unmarshal(reply.Body, &body) // without a message, the body is described instead
	verdict := rest.Verdict{Code: body.ID, Message: cmp.Or(body.Description, body.Message, body.Title)}
	switch reply.Status {
	case http.StatusBadRequest:
		verdict.Err = reconcile.ErrInvalid
	case http.StatusPaymentRequired, http.StatusForbidden:
		verdict.Err = reconcile.ErrUnauthorized
	case http.StatusNotFound:
		verdict.Err = reconcile.ErrNotFound
	case http.StatusConflict:
		if reply.Request.Method == http.MethodDelete {
			verdict.Err = reconcile.ErrInUse
		}
	case http.StatusFailedDependency:
		verdict.Outcome = rest.Busy
	}
	return verdict
}

func hasStatus(err error, status int) bool {
	refusal, ok := errors.AsType[*reconcile.DeviceError](err)
	return ok && refusal.Status == status
}

func (a *api) do(ctx context.Context, request rest.Request) (*rest.Reply, error) {
	if a.rest == nil {
		return nil, errNoConnection
	}
	return a.rest.Do(ctx, request)
}

// get reads the object that a reply holds under envelope.
func (a *api) get(ctx context.Context, path, envelope string) (document, error) {
	var reply document
	if _, err := a.do(ctx, rest.Request{Path: path, Into: &reply}); err != nil {
		return nil, err
	}
	object, ok := reply[envelope].(document)
	if !ok {
		return nil, fmt.Errorf("GET %s: the reply has no %q", path, envelope)
	}
	return object, nil
}

// write sends a change and follows it to its end.
func (a *api) write(ctx context.Context, method, path string, body document) error {
	request := rest.Request{Method: method, Path: path}
	if body != nil {
		request.Body = body
	}
	reply, err := a.do(ctx, request)
	if err != nil {
		return err
	}
	return a.follow(ctx, reply)
}

// patch is write for a set of fields, of which there may be none.
func (a *api) patch(ctx context.Context, path string, body document) error {
	if len(body) == 0 {
		return nil
	}
	err := a.write(ctx, http.MethodPatch, path, body)
	// How to clear a text is not documented. Null may be ignored in silence, so it
	// comes second.
	if withNulls := blanksAsNull(body); withNulls != nil && hasStatus(err, http.StatusBadRequest) {
		err = a.write(ctx, http.MethodPatch, path, withNulls)
	}
	if hasStatus(err, http.StatusUnprocessableEntity) {
		return nil // it is so already
	}
	return err
}

// blanksAsNull returns nil if body has no empty text.
func blanksAsNull(body document) (withNulls document) {
	for key, value := range body {
		if value != "" {
			continue
		}
		if withNulls == nil {
			withNulls = maps.Clone(body)
		}
		withNulls[key] = nil
	}
	return withNulls
}

// follow waits for the request that an accepted write has started. Even a 204
// can stand for work that fails later.
func (a *api) follow(ctx context.Context, accepted *rest.Reply) error {
	var body struct {
		RequestUUID string `json:"request_uuid"`
	}
	_ = json.Unmarshal(accepted.Body, &body) // most writes have no body
	id := cmp.Or(accepted.Header.Get("X-Request-Id"), body.RequestUUID)
	operation := accepted.Request.Method + " " + accepted.Request.Path
	if id == "" {
		return fmt.Errorf("%s: %w: the reply names no request to follow", operation, reconcile.ErrOutcomeUnknown)
	}
	// The reason for a failure may quote the write.
	sent, _ := accepted.Request.Body.(document)
	secrets := []string{text(sent, "template.password"), text(sent, "user_data")}
	return a.rest.Await(ctx, rest.Wait{For: operation}, func(ctx context.Context) (bool, error) {
		var polled map[string]progress
		reply, err := a.do(ctx, rest.Request{Path: requestsPath + rest.Escape(id), Into: &polled, Secrets: secrets})
		if err != nil {
			return false, err
		}
		if polled[id].Status == "failed" {
			message := reply.Redact(cmp.Or(polled[id].Message, "the request failed"))
			return true, &reconcile.DeviceError{Operation: operation, Code: "failed", Message: message}
		}
		return polled[id].Status == "done", nil
	})
}
