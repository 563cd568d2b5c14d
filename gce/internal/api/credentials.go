package api

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/google"

	"github.com/trueup/trueup/reconcile"
)

const computeScope = "https://www.googleapis.com/auth/compute"

// tokenSource defers the search for default credentials, which is I/O, to the
// first request.
func (a *Client) tokenSource(config Config) func() (oauth2.TokenSource, error) {
	return sync.OnceValues(func() (oauth2.TokenSource, error) {
		switch {
		case config.TokenSource != nil:
			return oauth2.ReuseTokenSource(nil, config.TokenSource), nil
		case config.AccessToken != "":
			return oauth2.StaticTokenSource(&oauth2.Token{AccessToken: strings.TrimSpace(config.AccessToken)}), nil
		}
		// The source keeps this context for every renewal, so it cannot be a request's.
		ctx := context.WithValue(context.Background(), oauth2.HTTPClient, a.rest.HTTPClient())
		source, err := google.DefaultTokenSource(ctx, computeScope)
		if err != nil {
			return nil, fmt.Errorf("%w: set GOOGLE_OAUTH_ACCESS_TOKEN, or Application Default Credentials: %w", reconcile.ErrUnauthorized, err)
		}
		return source, nil
	})
}

func (a *Client) authorize(_ context.Context, header http.Header) error {
	source, err := a.tokens()
	if err != nil {
		return err
	}
	token, err := source.Token()
	if refusal, ok := errors.AsType[*oauth2.RetrieveError](err); ok && refusal.Response != nil && refusal.Response.StatusCode/100 == 4 {
		err = fmt.Errorf("%w: %w", reconcile.ErrUnauthorized, err)
	}
	if err != nil {
		return fmt.Errorf("getting an access token: %w", err)
	}
	header.Set("Authorization", token.Type()+" "+token.AccessToken)
	return nil
}
