// Package api speaks iControl REST: the session, paths, errors, paging and
// transactions. It knows no kind.
package api

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/transport"
)

const (
	tokenHeader = "X-F5-Auth-Token"
	loginPath   = "/mgmt/shared/authn/login"
	// Root is where the collections are.
	Root = "/mgmt/tm/"
	// MaxReads is kept low: the management plane is small, and shared with the GUI.
	MaxReads = 4
)

// ErrNoConnection is the answer of the zero [Device].
var ErrNoConnection = errors.New("bigip.Schema has no connection to a device; use bigip.NewClient")

// Device is a session with one unit, or with the active one of a pair.
type Device struct {
	REST *rest.Client
	// Group is the device group that the client syncs, if any.
	Group string

	reads *semaphore.Weighted
	// restarts counts the replies that showed the management plane restarting.
	restarts atomic.Int64
	// unsynced is the host that a run has begun to write to, until its changes are synced.
	unsynced atomic.Pointer[string]
}

// Account is who logs in. An empty Provider is the device itself.
type Account struct {
	Credentials func(context.Context) (transport.Credentials, error)
	Provider    string
}

// New completes config, which has the addresses, the options and the secrets.
func New(config rest.Config, group string, account Account) (d *Device, err error) {
	d = &Device{Group: group, reads: semaphore.NewWeighted(MaxReads)}
	config.Classify, config.Active = d.classify, d.isActive
	config.Secrets.Headers, config.Secrets.Keys = []string{tokenHeader}, append(config.Secrets.Keys, "token")
	config.Session = &rest.Session{
		Credentials: account.Credentials,
		Login:       func(ctx context.Context) (rest.Token, error) { return d.login(ctx, account.Provider) },
		Authorize:   func(header http.Header, token string) { header.Set(tokenHeader, token) },
		Logout: func(ctx context.Context, token string) error {
			return d.Do(ctx, rest.Request{Method: http.MethodDelete, Path: "/mgmt/shared/authz/tokens/" + rest.Escape(token)})
		},
	}
	d.REST, err = rest.New(config)
	return d, err
}

// Do sends requests one after the other, up to the first that fails.
func (d *Device) Do(ctx context.Context, requests ...rest.Request) error {
	if d.REST == nil {
		return ErrNoConnection
	}
	for _, request := range requests {
		if _, err := d.REST.Do(ctx, request); err != nil {
			return err
		}
	}
	return nil
}

func (d *Device) login(ctx context.Context, provider string) (rest.Token, error) {
	var reply struct {
		Token struct {
			Token   string
			Timeout int
		}
	}
	account := rest.Credentials(ctx)
	body := Props{"username": account.Username, "password": account.Password, "loginProviderName": cmp.Or(provider, "tmos")}
	err := d.Do(ctx, rest.Request{Method: http.MethodPost, Path: loginPath, Body: body, Into: &reply})
	return rest.Token{Value: reply.Token.Token, Lifetime: time.Duration(reply.Token.Timeout) * time.Second}, err
}
