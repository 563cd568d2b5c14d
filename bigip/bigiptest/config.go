package bigiptest

import (
	"time"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/transport"
)

// Config points a client at the device, with retries that do not wait.
func (s *Server) Config() bigip.Config {
	return bigip.Config{
		URL: s.URL, Username: s.Username, Password: s.Password, LoginProvider: s.LoginProvider,
		Transport: transport.Options{Retry: transport.Retry{FirstDelay: time.Microsecond, MaxDelay: time.Microsecond}},
	}
}
