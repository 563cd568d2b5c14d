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

// Device is a session with one unit.
type Device struct {
	REST *rest.Client
	// Host is the unit's host and port, as configured.
	Host string

	reads *semaphore.Weighted
	// restarts counts the replies that showed the management plane restarting.
	restarts atomic.Int64
}

// Account is who logs in. An empty Provider is the device itself.
type Account struct{ Username, Password, Provider string }

// New completes config, which has the URL, the options and the secret properties.
func New(config rest.Config, host string, account Account) (d *Device, err error) {
	d = &Device{Host: host, reads: semaphore.NewWeighted(MaxReads)}
	config.Classify = d.classify
	config.Secrets.Headers, config.Secrets.Values = []string{tokenHeader}, []string{account.Password}
	config.Secrets.Keys = append(config.Secrets.Keys, "token")
	config.Session = &rest.Session{
		Login:     func(ctx context.Context) (rest.Token, error) { return d.login(ctx, account) },
		Authorize: func(header http.Header, token string) { header.Set(tokenHeader, token) },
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

func (d *Device) login(ctx context.Context, account Account) (rest.Token, error) {
	var reply struct {
		Token struct {
			Token   string
			Timeout int
		}
	}
	body := Props{"username": account.Username, "password": account.Password, "loginProviderName": cmp.Or(account.Provider, "tmos")}
	err := d.Do(ctx, rest.Request{Method: http.MethodPost, Path: loginPath, Body: body, Into: &reply})
	return rest.Token{Value: reply.Token.Token, Lifetime: time.Duration(reply.Token.Timeout) * time.Second}, err
}
