package bigiptest

import (
	"time"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/transport"
)

// Config points a client at the device, with retries that do not wait.
func (s *Server) Config() bigip.Config {
	return bigip.Config{
		URL: s.URL, User: s.Account.User, Password: s.Account.Password, LoginProvider: s.Account.Provider,
		Transport: transport.Options{Retry: transport.Retry{FirstDelay: time.Microsecond, MaxDelay: time.Microsecond}},
	}
}
