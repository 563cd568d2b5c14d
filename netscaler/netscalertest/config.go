package netscalertest

import (
	"time"

	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/transport"
)

// Config points a client at the simulator's default partition. Its retries
// barely wait.
func (s *Server) Config() netscaler.Config {
	return netscaler.Config{
		URL: s.URL, Username: s.Username, Password: s.Password,
		Transport: transport.Options{Retry: transport.Retry{FirstDelay: time.Microsecond, MaxDelay: time.Microsecond}},
	}
}
