package resource

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestNamesIn(t *testing.T) {
	for expression, want := range map[string]string{
		`HTTP.REQ.URL.CONTAINS("text") && true`:                   "",
		`http.req.url.startswith_any( "paths" )`:                  "policypatset paths,policydataset paths",
		`HTTP.REQ.URL.MAP_STRING('moved').EQ("is_api")`:           "policystringmap moved",
		`!is_api || (is_old.NOT)`:                                 "policyexpression is_api,policyexpression is_old",
		`SYS.HTTP_CALLOUT(ask).EQ("a \" CONTAINS_ANY(\"b\")")`:    "policyhttpcallout ask",
		`HTTP.REQ.URL.REGEX_MATCH(re#^/a"b#) && $hits.GT(10)`:     "nsvariable hits",
		`SYS.CHECK_LIMIT("slow") && HTTP.REQ.METHOD.EQ(GET)`:      "nslimitidentifier slow",
		`CLIENT.IP.SRC.IN_SUBNET(192.0.2.0/24) && "unterminated `: "policyexpression unterminated",
	} {
		var names []string
		for _, id := range namesIn(expression) {
			names = append(names, id.String())
		}
		assert.Equal(t, want, strings.Join(names, ","), expression)
	}
}
