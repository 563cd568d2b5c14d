package bigiptest

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/trueup/trueup/bigip/bigiptest/internal/tmsh"
)

// restName is the name that iControl REST has for a tmsh property.
func restName(of fields, word string) string {
	var name strings.Builder
	for i, part := range strings.Split(word, "-") {
		switch {
		case i == 0, part == "":
			name.WriteString(part)
		case part[0] >= '0' && part[0] <= '9':
			name.WriteString("_" + part)
		default:
			name.WriteString(strings.ToUpper(part[:1]) + part[1:])
		}
	}
	if _, known := of[word]; !known && slices.Contains([]string{"options", "name", "default", "target", "command", "interface"}, word) {
		return "tm" + strings.ToUpper(word[:1]) + word[1:]
	}
	return name.String()
}

// bodyOf turns the inside of a stanza or block into the body of a request.
func (d *device) bodyOf(of fields, nodes []tmsh.Node) map[string]any {
	body := map[string]any{}
	for len(nodes) > 0 {
		key := nodes[0]
		name := restName(of, key.Raw)
		if name == "userDefined" && len(nodes) > 2 {
			values := map[string]any{variablePrefix + nodes[1].Text(): nodes[2].Text()}
			maps.Copy(values, get[map[string]any](body, rawValues))
			body[rawValues], nodes = values, nodes[3:]
			continue
		}
		value := valueOf(of[name], name, nodes)
		if nodes = nodes[1+len(value):]; !key.IsBlock {
			body[name] = d.restValue(of, name, value)
		}
	}
	return body
}

// valueOf picks what belongs to the property that nodes start with. In the saved
// form that is the rest of its line, but `list one-line` has all on one.
func valueOf(f field, name string, nodes []tmsh.Node) []tmsh.Node {
	rest := nodes[1:]
	if len(rest) > 0 && rest[0].IsBlock {
		return rest[:1]
	}
	if _, isFlag := f.initial.(bool); isFlag || len(rest) == 0 || rest[0].Line != nodes[0].Line {
		return nil
	}
	n := 1
	switch {
	case name == "monitor" && (rest[0].Raw == "min" || rest[0].Raw == "require"):
		n = max(1, 1+slices.IndexFunc(rest[:min(len(rest), 5)], func(node tmsh.Node) bool { return node.IsBlock }))
	case name == "monitor":
		for n+1 < len(rest) && rest[n].Raw == "and" {
			n += 2
		}
	case name == "lastResortPool" && rest[0].Raw != none && rest[0].Raw != "" && rest[0].Raw[0] != '/':
		n = min(2, len(rest)) // its type, then its path
	}
	return rest[:n]
}

func (d *device) restValue(of fields, name string, value []tmsh.Node) any {
	f, known := of[name]
	switch {
	case len(value) == 0:
		return true
	case value[0].IsBlock:
		return d.restBlock(of, name, value[0].Block)
	case len(value) > 1:
		return wordsOf(value)
	case slices.Contains([]string{"send", "recv", "recvDisable"}, name):
		return value[0].Raw // REST has these with their backslashes too
	}
	text := value[0].Text()
	if f.refersTo != "" {
		text = withSlash(text)
	}
	if size := sizeWithUnit.FindStringSubmatch(text); size != nil && known && isNumber(f) {
		n, _ := toInt(size[1])
		return float64(n * map[string]int64{"k": 1024, "mb": 1}[size[2]])
	}
	if _, isList := f.initial.([]string); isList && text != none {
		return []any{text}
	}
	if n, ok := toInt(text); ok && !known && !slices.Contains([]string{"data", "value", "tmName"}, name) {
		return float64(n)
	}
	return text
}

// withSlash mends a path that an edit by hand has left without its first slash.
func withSlash(name string) string {
	if strings.HasPrefix(name, common+"/") {
		return "/" + name
	}
	return name
}

// withPortNumber undoes the service names that tmsh lists in place of common ports.
func withPortNumber(destination string) string {
	ports := map[string]string{
		"any": "0", "ftp-data": "20", "telnet": "23", "tftp": "69", "kerberos": "88", "pop3": "110", "ntp": "123", "imap": "143", "snmp": "161",
		"snmptrap": "162", "ldap": "389", "microsoft-ds": "445", "shell": "514", "syslog": "514", "submission": "587", "ldaps": "636",
		"imaps": "993", "pop3s": "995", "ms-sql-s": "1433", "radius": "1812", "radius-acct": "1813", "nfs": "2049", "mysql": "3306",
		"ms-wbt-server": "3389", "sip": "5060", "postgres": "5432", "postgresql": "5432", "irdmi": "8000", "http-alt": "8008",
		"webcache": "8080", "tproxy": "8081", "pcsync-https": "8443", "echo": "7", "discard": "9", "tacacs": "49",
		"bootps": "67", "bootpc": "68", "hosts2-ns": "81", "dnsix": "90", "sunrpc": "111", "nntp": "119", "epmap": "135", "netbios-ns": "137",
		"netbios-dgm": "138", "netbios-ssn": "139", "bgp": "179", "unify": "181", "kpasswd": "464", "urd": "465", "isakmp": "500", "rtsp": "554",
		"ftps-data": "989", "ftps": "990", "socks": "1080", "ncube-lm": "1521", "pptp": "1723", "mqtt": "1883", "msft-gc": "3268", "msft-gc-ssl": "3269",
		"diameter": "3868", "ipsec-nat-t": "4500", "sip-tls": "5061", "ics": "5639", "amqp": "5672",
	}
	maps.Copy(ports, serviceNames())
	at := strings.LastIndexAny(destination, ":.")
	if number := ports[destination[at+1:]]; at > 0 && number != "" {
		return destination[:at+1] + number
	}
	return destination
}

// tmsh saves a few sizes with a unit. REST has kilobytes as bytes, and megabytes as they are.
var sizeWithUnit = regexp.MustCompile(`^(\d+)(k|mb)$`)

func isNumber(f field) bool {
	_, ok := f.initial.(int64)
	return ok
}

func wordsOf(nodes []tmsh.Node) string {
	words := make([]string, len(nodes))
	for i, node := range nodes {
		if words[i] = node.Text(); node.IsBlock {
			words[i] = "{ " + wordsOf(node.Block) + " }"
		}
	}
	return strings.Join(words, " ")
}

func (d *device) restBlock(of fields, name string, nodes []tmsh.Node) any {
	inner := fields{}
	for dotted, f := range of {
		if rest, below := strings.CutPrefix(dotted, name+"."); below {
			inner[rest] = f
		}
	}
	_, isList := of[name].initial.([]string)
	if _, known := of[name]; len(inner) > 0 || !known && !isList && hasSettings(nodes) {
		return d.bodyOf(inner, nodes)
	}
	entryFields := of[name].entries
	if name == "members" && entryFields == nil {
		entryFields = d.kinds[members].fields
	}
	list := []any{}
	for i, node := range nodes {
		switch {
		case node.IsBlock:
		case !isList && i+1 < len(nodes) && nodes[i+1].IsBlock:
			entry := d.bodyOf(entryFields, nodes[i+1].Block)
			if entry["name"] = node.Text(); of[name].refersTo != "" {
				entry["name"] = withSlash(node.Text())
			}
			list = append(list, entry)
		default:
			list = append(list, node.Text())
		}
	}
	return list
}

// hasSettings tells `{ type automap }` on lines of its own from a list.
func hasSettings(nodes []tmsh.Node) bool {
	for i := 1; i < len(nodes); i++ {
		if !nodes[i].IsBlock && !nodes[i-1].IsBlock && nodes[i].Line == nodes[i-1].Line && (i == 1 && len(nodes) == 2 || nodes[0].Line != nodes[len(nodes)-1].Line) {
			return true
		}
	}
	return false
}

// asRequest drops and respells what the device saves but does not take back.
func asRequest(k *kind, body props) {
	for name := range body {
		if k.fields[name].readOnly && name != "members" || name == "cachePath" {
			delete(body, name)
		}
	}
	asSettings(body)
	if body.has("destination") {
		body["destination"] = withPortNumber(body.text("destination"))
	}
	switch {
	case k.url == pools:
		list, _ := body["members"].([]any)
		for _, member := range list {
			if settings, ok := member.(map[string]any); ok {
				asSettings(settings)
				settings["name"] = withPortNumber(props(settings).text("name"))
			}
		}
	case k.url == clientSSLProfiles && body.has(certKeyChain):
		for _, mirror := range []string{"cert", "key", "chain", "passphrase"} {
			delete(body, mirror)
		}
	case k.url == policies:
		delete(body, "status")
		delete(body, "lastModified")
	}
}

// asSettings keeps what an operator has set of a node's or member's state, and
// drops what monitors have found.
func asSettings(body props) {
	if session := body.text("session"); strings.HasPrefix(session, "monitor-") {
		delete(body, "session")
	}
	if state := body.text("state"); body.has("address") || body.has("fqdn") {
		if state != "user-down" {
			delete(body, "state")
		}
	}
}
