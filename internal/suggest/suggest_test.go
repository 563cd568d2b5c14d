package suggest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/trueup/trueup/internal/suggest"
)

func TestOnlyLikelyTyposGetASuggestion(t *testing.T) {
	valid := strings.Fields(`profile-client-ssl profile-http profile-tcp td id ipaddress ipv46 lbvserver port
		servicegroup members.weight clttimeout pool healthCheck`)
	for i := range 20 { // too many to list
		valid = append(valid, fmt.Sprint("filler", i))
	}
	for typed, meant := range map[string]string{
		"TD": "td", "pol": "pool", "prot": "port", "ipadress": "ipaddress", "ipadres": "ipaddress", "ip_address": "ipaddress",
		"lbserver": "lbvserver", "servicegroups": "servicegroup", "profile-clientssl": "profile-client-ssl",
		"profile-clinet-ssl": "profile-client-ssl", "profile-htp": "profile-http", "weight": "members.weight",
		"ipv4": "ipv46", "health-check": "healthCheck",

		"profile-server-ssl": "", "ip": "", "profile-udp": "", "profile-ftp": "", "profile-http2": "", "profile": "",
		"gslbvserver": "", "svrtimeout": "", "database": "", "": "", "-": "", strings.Repeat("pool", 1000): "",
	} {
		text := suggest.Unknown("kind", typed, valid).Error()
		if meant == "" {
			assert.NotContains(t, text, "did you mean")
		} else {
			assert.Contains(t, text, fmt.Sprintf("did you mean %q?", meant), typed)
		}
		assert.Less(t, len(text), 160)
	}
}
