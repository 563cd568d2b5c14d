package gridscaletest

import (
	"time"

	"github.com/trueup/trueup/gridscale"
	"github.com/trueup/trueup/transport"
)

// Config returns the settings of a client for this simulator. Its retries and
// polls start a microsecond apart, and a guest gets five seconds to shut down.
func (s *Server) Config() gridscale.Config {
	return gridscale.Config{
		URL: s.URL, UserUUID: s.UserUUID, Token: s.Token, ShutdownTimeout: 5 * time.Second,
		Transport: transport.Options{Retry: transport.Retry{FirstDelay: time.Microsecond}},
	}
}
