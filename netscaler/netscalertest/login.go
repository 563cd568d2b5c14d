package netscalertest

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"maps"
	"net/http"
	"net/url"
	"time"
)

const tokenCookie = "NITRO_AUTH_TOKEN"

type login struct {
	token     string // empty under header authentication
	partition string
	timeout   time.Duration
	expires   time.Time
}

func (d *device) openLogins() int {
	maps.DeleteFunc(d.logins, func(_ string, l *login) bool { return !d.now.Before(l.expires) })
	return len(d.logins)
}

func (c *call) logIn() (reply, *envelope) {
	var request struct {
		Username string      `json:"username"`
		Password string      `json:"password"`
		Timeout  json.Number `json:"timeout"`
	}
	if e := decodeBody(c, "login", &request); e != nil {
		return reply{}, e
	}
	seconds, _ := request.Timeout.Int64() // 0 when absent
	limit := c.options.MaxLoginTimeout
	timeout := cmp.Or(time.Duration(seconds)*time.Second, limit, 30*time.Minute)
	switch {
	case request.Username != c.options.Username || request.Password != c.options.Password:
		return reply{}, badLogin.with()
	case limit > 0 && timeout > limit:
		return reply{}, timeoutTooLong.with()
	case c.openLogins() >= c.options.MaxLogins:
		return reply{}, tooManyLogins.with()
	}
	token := "##" + rand.Text()
	c.logins[token] = &login{token: token, partition: defaultPartition, timeout: timeout, expires: c.now.Add(timeout)}
	c.header.Set("Set-Cookie", tokenCookie+"="+url.QueryEscape(token)+"; path=/nitro/v1")
	return reply{status: http.StatusCreated, content: row{"sessionid": token}}, nil
}

func (c *call) authenticate() *envelope {
	if c.admin {
		return nil
	}
	open := c.openLogins()
	user := c.request.Header.Get("X-Nitro-User")
	if cookie, err := c.request.Cookie(tokenCookie); err == nil {
		if user != "" {
			return exclusive.with(tokenCookie, "X-NITRO-USER")
		}
		token, _ := url.QueryUnescape(cookie.Value) // a malformed token matches no login
		if c.login = c.logins[token]; c.login == nil {
			return loginExpired.with()
		}
		if !c.behavior.FixedLoginLifetime {
			c.login.expires = c.now.Add(c.login.timeout)
		}
		return nil
	}
	switch {
	case user == "":
		return notLoggedIn.with()
	case c.options.DisableHeaderAuth:
		return headerAuthOff.with()
	case user != c.options.Username || c.request.Header.Get("X-Nitro-Pass") != c.options.Password:
		return badLogin.with()
	case c.behavior.HeaderAuthNeedsLogin && open >= c.options.MaxLogins:
		return tooManyLogins.with()
	}
	c.login = &login{partition: defaultPartition}
	return nil
}

// switchPartition moves the login, so under header authentication it has no lasting effect.
func (c *call) switchPartition() *envelope {
	var request struct {
		Name string `json:"partitionname"`
	}
	if e := decodeBody(c, "nspartition", &request); e != nil {
		return e
	}
	if c.partitions[request.Name] == nil {
		return noPartition.with(request.Name)
	}
	c.login.partition = request.Name
	return nil
}
