// Package router teaches trueup a REST service that has backends and routes.
package router

import (
	"context"
	"fmt"
	"net/http"

	"github.com/go-resty/resty/v2"

	"github.com/trueup/trueup/reconcile"
)

// Backend is a server that takes requests.
type Backend struct {
	_       [0]func() // not comparable, so that it can gain a list
	Name    string    `json:"name" trueup:"key"`
	Address string    `json:"address,omitempty" trueup:"immutable,required"`
	Weight  int       `json:"weight,omitempty"`
}

// Route sends the requests for a host to its backends.
type Route struct {
	Name     string   `json:"name" trueup:"key"`
	Host     string   `json:"host,omitempty" trueup:"required,fold"`
	Backends []string `json:"backends" trueup:"ref=backend"`
}

// ObjectID implements [reconcile.Object].
func (b Backend) ObjectID() reconcile.ID { return reconcile.ID{Kind: "backend", Key: b.Name} }

// ObjectID implements [reconcile.Object].
func (r Route) ObjectID() reconcile.ID { return reconcile.ID{Kind: "route", Key: r.Name} }

// New returns the service at url as a target for a [reconcile.Reconciler].
func New(url string, client *http.Client) *reconcile.Driver {
	api := resty.NewWithClient(client).SetBaseURL(url)
	return reconcile.NewDriver(reconcile.DriverSpec{
		Name:  "router",
		Kinds: []reconcile.Kind{kind[Backend](api, "/backends"), kind[Route](api, "/routes")},
	})
}

// document is an object on the wire. The service's free-text tag holds the mark.
type document[T any] struct {
	Spec T              `json:"spec"`
	Tag  reconcile.Mark `json:"tag"`
}

func kind[T reconcile.Object](api *resty.Client, path string) reconcile.Kind {
	write := func(ctx context.Context, method string, object T, mark reconcile.Mark) error {
		request := api.R().SetPathParam("name", object.ObjectID().Key).SetBody(document[T]{object, mark})
		return send(ctx, request, method, path+"/{name}")
	}
	return reconcile.NewKind(reconcile.KindSpec[T]{
		List: func(ctx context.Context, _ reconcile.ListRequest) (found []reconcile.Found[T], err error) {
			var documents []document[T]
			err = send(ctx, api.R().SetResult(&documents), http.MethodGet, path)
			for _, d := range documents {
				found = append(found, reconcile.Found[T]{Object: d.Spec, Mark: d.Tag})
			}
			return found, err
		},
		Create: func(ctx context.Context, r reconcile.CreateRequest[T]) error {
			return write(ctx, http.MethodPost, r.Object, r.Mark)
		},
		Update: func(ctx context.Context, r reconcile.UpdateRequest[T]) error {
			return write(ctx, http.MethodPut, r.Desired, r.Mark)
		},
		Delete: func(ctx context.Context, r reconcile.DeleteRequest[T]) error {
			return write(ctx, http.MethodDelete, r.Current, "")
		},
	})
}

// send makes one request, and puts a failure in the terms that the engine acts on.
func send(ctx context.Context, request *resty.Request, method, path string) error {
	// Without a forced type, a proxy's HTML page would pass for an empty list.
	reply, err := request.SetContext(ctx).ForceContentType("application/json").Execute(method, path)
	switch {
	case err != nil && method != http.MethodGet:
		return fmt.Errorf("%w: %w", reconcile.ErrOutcomeUnknown, err)
	case err != nil, reply.IsSuccess():
		return err
	}
	return &reconcile.DeviceError{
		Operation: method + " " + path,
		Status:    reply.StatusCode(),
		Message:   reply.String(),
		Err: map[int]error{
			http.StatusNotFound: reconcile.ErrNotFound,
			http.StatusConflict: reconcile.ErrExists,
			http.StatusLocked:   reconcile.ErrInUse,
		}[reply.StatusCode()],
	}
}
