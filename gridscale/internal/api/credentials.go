package api

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync"

	"github.com/trueup/trueup/transport"
)

// credentials keeps a callback's answer until gridscale refuses it.
type credentials struct {
	ask func(context.Context) (transport.Credentials, error)

	mu      sync.Mutex
	current *transport.Credentials
}

func (c *credentials) get(ctx context.Context) (transport.Credentials, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.current == nil {
		answer, err := c.ask(ctx)
		if err != nil {
			return answer, fmt.Errorf("getting credentials: %w", err)
		}
		c.current = &transport.Credentials{Username: strings.TrimSpace(answer.Username), Password: strings.TrimSpace(answer.Password)}
	}
	return *c.current, nil
}

func (c *credentials) authorize(ctx context.Context, header http.Header) error {
	current, err := c.get(ctx)
	header.Set("X-Auth-Userid", current.Username)
	header.Set("X-Auth-Token", current.Password)
	return err
}

func (c *credentials) forget() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.current = nil
}

// Token is the one in use.
func (c Client) Token(ctx context.Context) (string, error) {
	current, err := c.credentials.get(ctx)
	return current.Password, err
}
