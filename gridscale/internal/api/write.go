package api

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"

	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

// Write sends a change and follows it to its end.
func (c Client) Write(ctx context.Context, method, path string, body codec.Object) error {
	request := rest.Request{Method: method, Path: path}
	if body != nil {
		request.Body = body
	}
	reply, err := c.Do(ctx, request)
	if err != nil {
		return err
	}
	return c.Follow(ctx, reply)
}

// Patch is Write for a set of fields, of which there may be none.
func (c Client) Patch(ctx context.Context, path string, body codec.Object) error {
	if len(body) == 0 {
		return nil
	}
	err := c.Write(ctx, http.MethodPatch, path, body)
	// How to clear a text is not documented. Null may be ignored in silence, so it
	// comes second.
	withNulls, hasBlanks := maps.Clone(body), false
	for key, value := range body {
		if value == "" {
			withNulls[key], hasBlanks = nil, true
		}
	}
	if hasBlanks && HasStatus(err, http.StatusBadRequest) {
		err = c.Write(ctx, http.MethodPatch, path, withNulls)
	}
	if HasStatus(err, http.StatusUnprocessableEntity) {
		return nil // it is so already
	}
	return err
}

// progress is what a poll says of a request.
type progress struct {
	Status  string `json:"status"`
	Message string `json:"message"`
}

// RequestID names the work that a write has started, if the reply does.
func RequestID(accepted *rest.Reply) string {
	var body struct {
		RequestUUID string `json:"request_uuid"`
	}
	_ = json.Unmarshal(accepted.Body, &body) // most writes have no body
	return cmp.Or(accepted.Header.Get("X-Request-Id"), body.RequestUUID)
}

// Follow waits for the request that an accepted write has started. Even a 204
// can stand for work that fails later.
func (c Client) Follow(ctx context.Context, accepted *rest.Reply) error {
	id, operation := RequestID(accepted), accepted.Request.Method+" "+accepted.Request.Path
	if id == "" {
		return fmt.Errorf("%s: %w: the reply names no request to follow", operation, reconcile.ErrOutcomeUnknown)
	}
	// The reason for a failure may quote the write.
	var sent any
	body, _ := json.Marshal(accepted.Request.Body) // it has been encoded once
	_ = json.Unmarshal(body, &sent)
	secrets := c.secretsIn(sent, false)
	return c.Await(ctx, rest.Wait{For: operation}, func(ctx context.Context) (bool, error) {
		var polled map[string]progress
		reply, err := c.Do(ctx, rest.Request{Path: requestsPath + rest.Escape(id), Into: &polled, Secrets: secrets})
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

func (c Client) secretsIn(value any, secret bool) (texts []string) {
	switch value := value.(type) {
	case codec.Object:
		for key, inner := range value {
			texts = append(texts, c.secretsIn(inner, secret || slices.Contains(c.secretKeys, key))...)
		}
	case []any:
		for _, inner := range value {
			texts = append(texts, c.secretsIn(inner, secret)...)
		}
	case string:
		if secret {
			texts = append(texts, value)
		}
	}
	return texts
}
