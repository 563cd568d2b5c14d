package api

import (
	"context"
	"encoding/json"
	"net/http"
	"strings"

	"github.com/trueup/trueup/internal/rest"
)

// Raw makes a caller's own request. If that starts an operation, it waits for the
// end, and reply receives the operation as it was first answered.
func (a *Client) Raw(ctx context.Context, method, path string, body, reply any) error {
	request := rest.Request{Method: method, Body: body}
	request.Path, request.Query, _ = strings.Cut(strings.TrimPrefix(path, "/"), "?")
	accepted, err := a.Do(ctx, request)
	if err != nil {
		return err
	}
	var started struct {
		operation
		Kind, SelfLink string
	}
	isPoll := method == http.MethodGet || strings.Contains(request.Path, "/operations/")
	if json.Unmarshal(accepted.Body, &started) == nil && started.Kind == "compute#operation" && !isPoll {
		self := LinkOf(started.SelfLink)
		if err := a.await(ctx, "projects/"+self.Project+"/"+self.Scope, &started.operation); err != nil {
			return err
		}
		if started.Error != nil {
			return started.failure(accepted)
		}
	}
	if reply == nil {
		return nil
	}
	return json.Unmarshal(accepted.Body, reply)
}
