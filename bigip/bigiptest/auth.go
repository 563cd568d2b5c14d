package bigiptest

import (
	"cmp"
	"crypto/rand"
	"net/http"
	"time"
)

const (
	loginPath     = "/mgmt/shared/authn/login"
	tokenRoot     = "/mgmt/shared/authz/tokens/" //nolint:gosec // a URL
	localProvider = "tmos"
	tokenLife     = 1200 * time.Second
	maxTokenLife  = 36000 * time.Second
	maxTokens     = 100
)

type token struct {
	user   string
	issued time.Time
	life   time.Duration
}

func (t *token) render(name string) props {
	return props{
		"token": name, "name": name, "userName": t.user, "timeout": int(t.life.Seconds()),
		"lastUpdateMicros": t.issued.UnixMicro(), "expirationMicros": t.issued.Add(t.life).UnixMicro(),
		"kind": "shared:authz:tokens:authtokenitemstate", "selfLink": "https://localhost" + tokenRoot + name,
	}
}

func (d *device) knows(user, password, provider string) bool {
	return user == d.Username && password == d.Password && provider == cmp.Or(d.LoginProvider, localProvider)
}

func (d *device) authenticate(r *http.Request) error {
	if name := r.Header.Get("X-F5-Auth-Token"); name != "" {
		if d.tokens[name] == nil {
			return gateway(http.StatusUnauthorized, "X-F5-Auth-Token does not exist.")
		}
		return nil
	}
	user, password, ok := r.BasicAuth()
	if !ok {
		return gateway(http.StatusUnauthorized, "Authorization failed: no user authentication header or token detected. Uri:http://localhost:8100"+r.URL.Path)
	}
	if !d.knows(user, password, localProvider) || d.LoginProvider != "" {
		return gateway(http.StatusUnauthorized, "Authentication failed.")
	}
	return nil
}

func (d *device) login(body props) (any, error) {
	user, provider := body.text("username"), cmp.Or(body.text("loginProviderName"), localProvider)
	if !d.knows(user, body.text("password"), provider) {
		return nil, gateway(http.StatusUnauthorized, "Authentication failed.")
	}
	live := 0
	for _, t := range d.tokens {
		if t.user == user {
			live++
		}
	}
	if live >= maxTokens && user != "admin" {
		return nil, gateway(http.StatusBadRequest, "user "+user+" has reached maximum active login tokens")
	}
	name := rand.Text()
	d.tokens[name] = &token{user, d.now(), tokenLife}
	return props{"username": user, "loginProviderName": provider, "token": d.tokens[name].render(name)}, nil
}

func (d *device) serveToken(name string, r request) (any, error) {
	t := d.tokens[name]
	if t == nil {
		return nil, gateway(http.StatusNotFound, "Object not found - "+r.path)
	}
	switch r.method {
	case http.MethodGet:
	case http.MethodDelete:
		delete(d.tokens, name)
	case http.MethodPatch:
		seconds, ok := toInt(r.body["timeout"])
		if !ok || seconds > int64(maxTokenLife.Seconds()) {
			return nil, gateway(http.StatusNotAcceptable, "Cannot increase auth-token's timeout beyond 36000 seconds")
		}
		t.life = time.Duration(seconds) * time.Second
	default:
		return nil, notAllowed(r.method)
	}
	return t.render(name), nil
}
