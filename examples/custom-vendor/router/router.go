// Package router teaches trueup a REST service that has backends and routes.
package router

import (
	"context"
	"net/http"

	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/restclient"
	"github.com/trueup/trueup/transport"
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

// Config says how to reach the service.
type Config struct {
	URL, Password string
	Transport     transport.Options
}

// Client is the service as a target for a [reconcile.Reconciler].
type Client struct {
	api    *restclient.Client
	driver *reconcile.Driver
}

// NewClient does not connect. The first request logs in.
func NewClient(config Config) (*Client, error) {
	api, err := restclient.New(restclient.Config{
		URL:       config.URL,
		Transport: config.Transport,
		Classify:  classify,
		Session: &restclient.Session{
			Login: func(ctx context.Context, api *restclient.Client) (token restclient.Token, err error) {
				err = api.Do(ctx, http.MethodPost, "/session", map[string]string{"password": config.Password}, &token.Value)
				return token, err
			},
			Logout: func(ctx context.Context, api *restclient.Client, _ string) error {
				return api.Do(ctx, http.MethodDelete, "/session", nil, nil)
			},
		},
	})
	if err != nil {
		return nil, err
	}
	return &Client{api, reconcile.NewDriver(reconcile.DriverSpec{
		Name:  "router",
		Kinds: []reconcile.Kind{kind[Backend](api, "/backends"), kind[Route](api, "/routes")},
	})}, nil
}

// Driver implements [reconcile.Target].
func (c *Client) Driver() *reconcile.Driver { return c.driver }

// Close logs out.
func (c *Client) Close() error { return c.api.Close() }

// classify puts a refusal in the terms that the engine acts on.
func classify(reply restclient.Reply) restclient.Verdict {
	return restclient.Verdict{Err: map[int]error{
		http.StatusNotFound: reconcile.ErrNotFound,
		http.StatusConflict: reconcile.ErrExists,
		http.StatusLocked:   reconcile.ErrInUse,
	}[reply.Status]}
}

// document is an object on the wire. The service's free-text tag holds the mark.
type document[T any] struct {
	Spec T              `json:"spec"`
	Tag  reconcile.Mark `json:"tag"`
}

func kind[T reconcile.Object](api *restclient.Client, path string) reconcile.Kind {
	pathOf := func(object T) string { return path + "/" + restclient.Escape(object.ObjectID().Key) }
	return reconcile.NewKind(reconcile.KindSpec[T]{
		List: func(ctx context.Context, _ reconcile.ListRequest) (found []reconcile.Found[T], err error) {
			var documents []document[T]
			err = api.Do(ctx, http.MethodGet, path, nil, &documents)
			for _, d := range documents {
				found = append(found, reconcile.Found[T]{Object: d.Spec, Mark: d.Tag})
			}
			return found, err
		},
		Create: func(ctx context.Context, r reconcile.CreateRequest[T]) error {
			return api.Do(ctx, http.MethodPost, pathOf(r.Object), document[T]{r.Object, r.Mark}, nil)
		},
		Update: func(ctx context.Context, r reconcile.UpdateRequest[T]) error {
			return api.Do(ctx, http.MethodPut, pathOf(r.Desired), document[T]{r.Desired, r.Mark}, nil)
		},
		Delete: func(ctx context.Context, r reconcile.DeleteRequest[T]) error {
			return api.Do(ctx, http.MethodDelete, pathOf(r.Current), nil, nil)
		},
	})
}
