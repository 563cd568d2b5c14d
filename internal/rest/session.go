package rest

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/trueup/trueup/internal/panics"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/transport"
)

// Session describes a device's logins. The client logs in at its first request,
// shares one token among all goroutines, renews it shortly before its lifetime
// ends or when a reply is [Expired], and logs out at Close.
//
// The functions call [Client.Do] with the context they are given. Such requests
// are ReadOnly, never start a login, and carry the token in question (none,
// for Login).
type Session struct {
	// Login gets a token. After an error that matches
	// [reconcile.ErrUnauthorized] every call gets that error for the user's
	// Retry.LoginDelay, since wrong passwords lock accounts.
	Login func(ctx context.Context) (Token, error)
	// Credentials, if set, is asked before each login, and Login finds its answer with
	// [Credentials]. An answer other than the one refused is tried without the delay.
	Credentials func(ctx context.Context) (transport.Credentials, error)
	// Authorize puts the token on a request.
	Authorize func(header http.Header, token string)
	// Prepare, if set, readies each new token before any request uses it, such as
	// by choosing a partition. If it fails, the token is logged out.
	Prepare func(ctx context.Context) error
	// Logout, if set, ends a login. A token that is already dead is no error.
	Logout func(ctx context.Context, token string) error
}

// Token is one login.
type Token struct {
	Value string
	// Lifetime counts from the login. Zero means until the device refuses it.
	Lifetime time.Duration
}

const (
	// longestLogout keeps a dead device from holding up a program's exit.
	longestLogout = 10 * time.Second
	// lockoutWindow is how long devices and directories commonly count failed logins.
	lockoutWindow = 30 * time.Minute
)

// sessionStep marks the context of a Session's function.
type sessionStep struct {
	token       string
	credentials transport.Credentials
	logout      bool // goes on although the client is closed
}

type sessionStepKey struct{}

func withStep(ctx context.Context, step sessionStep) context.Context {
	return context.WithValue(ctx, sessionStepKey{}, &step)
}

func stepOf(ctx context.Context) *sessionStep {
	step, _ := ctx.Value(sessionStepKey{}).(*sessionStep)
	return step
}

// Credentials gives a [Session]'s Login what to log in with.
func Credentials(ctx context.Context) transport.Credentials { return stepOf(ctx).credentials }

// refusal is what a session remembers of the logins refused since the last that worked.
type refusal struct {
	of        transport.Credentials
	err       error
	count     int
	notBefore time.Time
}

// login is one try at logging in. Its other fields are final once done is closed.
type login struct {
	done   chan struct{}
	cancel context.CancelFunc
	Token
	started time.Time
	err     error
	refusal refusal
}

func (l *login) pending() bool {
	select {
	case <-l.done:
		return false
	default:
		return true
	}
}

// outlives says whether the token is still good after margin.
func (l *login) outlives(margin time.Duration) bool {
	return l.err == nil && (l.Lifetime == 0 || time.Since(l.started)+margin < l.Lifetime)
}

type session struct {
	Session
	loginDelay, logoutTimeout time.Duration

	// pin leads the session's own requests to its unit of a pair.
	pin    func(context.Context) context.Context
	latest atomic.Pointer[transport.Credentials]

	mu      sync.Mutex
	current *login
	// retired was renewed early. Requests under way may still use it, so it is
	// left to run out, unless the client closes first.
	retired *login
	closed  bool
}

func (s *session) token(ctx context.Context) (string, error) {
	l, err := s.currentLogin(ctx)
	if err != nil {
		return "", err
	}
	select {
	case <-l.done:
		return l.Value, l.err
	case <-ctx.Done():
		return "", fmt.Errorf("logging in: %w", ctx.Err())
	}
}

func (s *session) currentLogin(ctx context.Context) (*login, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return nil, ErrClosed
	}
	var refused refusal
	if l := s.current; l != nil {
		if l.pending() || l.outlives(min(time.Minute, l.Lifetime/10)) {
			return l, nil
		}
		if l.err == nil {
			s.retired = l
		}
		refused = l.refusal
	}
	// A login outlives the caller that started it: others may be waiting, and an
	// abandoned one would hold one of the device's few slots.
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	l := &login{done: make(chan struct{}), cancel: cancel, started: time.Now(), refusal: refused}
	s.current = l
	go func() {
		defer close(l.done)
		defer cancel()
		if err := panics.Guard(func() error { return s.logIn(ctx, l) })(); err != nil {
			l.err = fmt.Errorf("logging in: %w", err)
		}
	}()
	return l, nil
}

func (s *session) logIn(ctx context.Context, l *login) error {
	credentials, err := s.credentials(ctx)
	switch {
	case err != nil:
		return withoutNotFound(err)
	case credentials != l.refusal.of:
		l.refusal = refusal{}
	case time.Now().Before(l.refusal.notBefore):
		return l.refusal.err
	}
	ctx = s.pin(ctx)
	token, err := s.Login(withStep(ctx, sessionStep{credentials: credentials}))
	if err != nil {
		if count := l.refusal.count + 1; errors.Is(err, reconcile.ErrUnauthorized) {
			l.refusal = refusal{of: credentials, err: withoutNotFound(err), count: count, notBefore: time.Now().Add(s.delayAfter(count))}
		}
		return withoutNotFound(err)
	}
	l.refusal = refusal{}
	if token.Value == "" {
		return errors.New("the reply holds no token")
	}
	if s.Prepare != nil {
		if err := s.Prepare(withStep(ctx, sessionStep{token: token.Value})); err != nil {
			return errors.Join(withoutNotFound(err), s.logOut(ctx, token.Value))
		}
	}
	l.Token = token
	return nil
}

func (s *session) credentials(ctx context.Context) (credentials transport.Credentials, err error) {
	if s.Credentials == nil {
		return credentials, nil
	}
	if credentials, err = s.Credentials(ctx); err != nil {
		return credentials, fmt.Errorf("getting the credentials: %w", err)
	}
	if credentials.Username == "" || credentials.Password == "" {
		return credentials, invalid("Credentials: it gave no user name or no password")
	}
	s.latest.Store(&credentials)
	return credentials, nil
}

// password is the last that Credentials gave.
func (s *session) password() string {
	if latest := s.latest.Load(); latest != nil {
		return latest.Password
	}
	return ""
}

func (s *session) delayAfter(denials int) time.Duration {
	if denials == 1 {
		return s.loginDelay
	}
	return max(s.loginDelay, lockoutWindow)
}

// drop forgets a token that the device refused, unless it is already replaced.
func (s *session) drop(token string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if l := s.current; l != nil && !l.pending() && l.err == nil && l.Value == token {
		s.current = nil
	}
}

func (s *session) logOut(ctx context.Context, token string) error {
	if s.Logout == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(s.pin(ctx), s.logoutTimeout)
	defer cancel()
	err := s.Logout(withStep(ctx, sessionStep{token: token, logout: true}), token)
	if err == nil || errors.Is(err, reconcile.ErrUnauthorized) || errors.Is(err, reconcile.ErrNotFound) {
		return nil
	}
	return fmt.Errorf("logging out: %w", err)
}

func (s *session) close() error {
	s.mu.Lock()
	s.closed = true
	logins := []*login{s.current, s.retired}
	s.mu.Unlock()

	var errs []error
	for _, l := range logins {
		if l == nil {
			continue
		}
		timer := time.AfterFunc(s.logoutTimeout, l.cancel)
		<-l.done
		timer.Stop()
		if l.outlives(0) {
			errs = append(errs, s.logOut(context.Background(), l.Value))
		}
	}
	return errors.Join(errs...)
}

// withoutNotFound is for the error of a side request, such as a login or a poll.
// What that did not find is not the caller's object, and must not pass for it.
func withoutNotFound(err error) error {
	if errors.Is(err, reconcile.ErrNotFound) {
		return errors.New(err.Error())
	}
	return err
}
