// Code generated from bigip/internal/gen/tables/ltm.txt; DO NOT EDIT.

package ltm

import (
	"time"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/reconcile"
)

// Policy is a local traffic policy. A change is made in a draft, which is published at
// once.
type Policy struct {
	_ [0]func()

	Name        string  `json:"name,omitempty" trueup:"key"`
	Partition   string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath     string  `json:"subPath,omitempty" trueup:"key"`
	Description *string `json:"description,omitempty" default:""`
	// Strategy is first-match, best-match or all-match.
	Strategy *string `json:"strategy,omitempty" f5:"to=policy-strategy,initial=/Common/first-match" default:"/Common/first-match"`
	// Rules are tried in this order.
	Rules []Rule `json:"rules,omitempty" trueup:"ordered,shared" f5:"sub,rank=ordinal"`
	// Requires is worked out by the device if it is left out.
	Requires []string `json:"requires,omitzero" trueup:"optional"`
	// Controls is worked out by the device if it is left out.
	Controls []string `json:"controls,omitzero" trueup:"optional"`
}

// ObjectID gives the kind and the full path.
func (o Policy) ObjectID() reconcile.ID {
	return bigip.ObjectID("policy", o.Partition, o.SubPath, o.Name)
}

// Rule has actions that are taken when all of its conditions hold.
type Rule struct {
	_ [0]func()

	Name        string      `json:"name,omitempty" trueup:"key,required"`
	Description *string     `json:"description,omitempty" default:""`
	Conditions  []Condition `json:"conditions,omitempty" trueup:"ordered" f5:"sub,rank=name"`
	Actions     []Action    `json:"actions,omitempty" trueup:"ordered" f5:"sub,rank=name"`
}

// Condition is made of the words of tmsh: an operand such as HTTPURI, a part such as Path,
// a comparison such as StartsWith, and Values. Without others it compares for equality,
// ignores letter case, and applies to the request.
type Condition struct {
	_ [0]func()

	HTTPURI                  bool `json:"httpUri,omitempty" trueup:"always" f5:"flag"`
	HTTPHost                 bool `json:"httpHost,omitempty" trueup:"always" f5:"flag"`
	HTTPHeader               bool `json:"httpHeader,omitempty" trueup:"always" f5:"flag"`
	HTTPCookie               bool `json:"httpCookie,omitempty" trueup:"always" f5:"flag"`
	HTTPSetCookie            bool `json:"httpSetCookie,omitempty" trueup:"always" f5:"flag"`
	HTTPMethod               bool `json:"httpMethod,omitempty" trueup:"always" f5:"flag"`
	HTTPReferer              bool `json:"httpReferer,omitempty" trueup:"always" f5:"flag"`
	HTTPStatus               bool `json:"httpStatus,omitempty" trueup:"always" f5:"flag"`
	HTTPVersion              bool `json:"httpVersion,omitempty" trueup:"always" f5:"flag"`
	HTTPUserAgent            bool `json:"httpUserAgent,omitempty" trueup:"always" f5:"flag"`
	HTTPBasicAuth            bool `json:"httpBasicAuth,omitempty" trueup:"always" f5:"flag"`
	HTTPConnect              bool `json:"httpConnect,omitempty" trueup:"always" f5:"flag"`
	HTTPProxy                bool `json:"httpProxy,omitempty" trueup:"always" f5:"flag"`
	HTTPProxyConnect         bool `json:"httpProxyConnect,omitempty" trueup:"always" f5:"flag"`
	TCP                      bool `json:"tcp,omitempty" trueup:"always" f5:"flag"`
	Geoip                    bool `json:"geoip,omitempty" trueup:"always" f5:"flag"`
	Iprep                    bool `json:"iprep,omitempty" trueup:"always" f5:"flag"`
	ClientSSL                bool `json:"clientSsl,omitempty" trueup:"always" f5:"flag"`
	SSLCert                  bool `json:"sslCert,omitempty" trueup:"always" f5:"flag"`
	SSLExtension             bool `json:"sslExtension,omitempty" trueup:"always" f5:"flag"`
	CPUUsage                 bool `json:"cpuUsage,omitempty" trueup:"always" f5:"flag"`
	Websocket                bool `json:"websocket,omitempty" trueup:"always" f5:"flag"`
	All                      bool `json:"all,omitempty" trueup:"always" f5:"flag"`
	Scheme                   bool `json:"scheme,omitempty" trueup:"always" f5:"flag"`
	Host                     bool `json:"host,omitempty" trueup:"always" f5:"flag"`
	Port                     bool `json:"port,omitempty" trueup:"always" f5:"flag"`
	Path                     bool `json:"path,omitempty" trueup:"always" f5:"flag"`
	Extension                bool `json:"extension,omitempty" trueup:"always" f5:"flag"`
	QueryString              bool `json:"queryString,omitempty" trueup:"always" f5:"flag"`
	QueryParameter           bool `json:"queryParameter,omitempty" trueup:"always" f5:"flag"`
	UnnamedQueryParameter    bool `json:"unnamedQueryParameter,omitempty" trueup:"always" f5:"flag"`
	PathSegment              bool `json:"pathSegment,omitempty" trueup:"always" f5:"flag"`
	Normalized               bool `json:"normalized,omitempty" trueup:"always" f5:"flag"`
	Urlcat                   bool `json:"urlcat,omitempty" trueup:"always" f5:"flag"`
	Address                  bool `json:"address,omitempty" trueup:"always" f5:"flag"`
	MSS                      bool `json:"mss,omitempty" trueup:"always" f5:"flag"`
	RTT                      bool `json:"rtt,omitempty" trueup:"always" f5:"flag"`
	RouteDomain              bool `json:"routeDomain,omitempty" trueup:"always" f5:"flag"`
	VLAN                     bool `json:"vlan,omitempty" trueup:"always" f5:"flag"`
	VLANID                   bool `json:"vlanId,omitempty" trueup:"always" f5:"flag"`
	Protocol                 bool `json:"protocol,omitempty" trueup:"always" f5:"flag"`
	Cipher                   bool `json:"cipher,omitempty" trueup:"always" f5:"flag"`
	CipherBits               bool `json:"cipherBits,omitempty" trueup:"always" f5:"flag"`
	CommonName               bool `json:"commonName,omitempty" trueup:"always" f5:"flag"`
	ServerName               bool `json:"serverName,omitempty" trueup:"always" f5:"flag"`
	ALPN                     bool `json:"alpn,omitempty" trueup:"always" f5:"flag"`
	NPN                      bool `json:"npn,omitempty" trueup:"always" f5:"flag"`
	Code                     bool `json:"code,omitempty" trueup:"always" f5:"flag"`
	Text                     bool `json:"text,omitempty" trueup:"always" f5:"flag"`
	Major                    bool `json:"major,omitempty" trueup:"always" f5:"flag"`
	Minor                    bool `json:"minor,omitempty" trueup:"always" f5:"flag"`
	Value                    bool `json:"value,omitempty" trueup:"always" f5:"flag"`
	Version                  bool `json:"version,omitempty" trueup:"always" f5:"flag"`
	Domain                   bool `json:"domain,omitempty" trueup:"always" f5:"flag"`
	Expiry                   bool `json:"expiry,omitempty" trueup:"always" f5:"flag"`
	Username                 bool `json:"username,omitempty" trueup:"always" f5:"flag"`
	Password                 bool `json:"password,omitempty" trueup:"always" f5:"flag"`
	BrowserType              bool `json:"browserType,omitempty" trueup:"always" f5:"flag"`
	BrowserVersion           bool `json:"browserVersion,omitempty" trueup:"always" f5:"flag"`
	DeviceMake               bool `json:"deviceMake,omitempty" trueup:"always" f5:"flag"`
	DeviceModel              bool `json:"deviceModel,omitempty" trueup:"always" f5:"flag"`
	UserAgentToken           bool `json:"userAgentToken,omitempty" trueup:"always" f5:"flag"`
	Continent                bool `json:"continent,omitempty" trueup:"always" f5:"flag"`
	CountryCode              bool `json:"countryCode,omitempty" trueup:"always" f5:"flag"`
	CountryName              bool `json:"countryName,omitempty" trueup:"always" f5:"flag"`
	RegionCode               bool `json:"regionCode,omitempty" trueup:"always" f5:"flag"`
	RegionName               bool `json:"regionName,omitempty" trueup:"always" f5:"flag"`
	ISP                      bool `json:"isp,omitempty" trueup:"always" f5:"flag"`
	Org                      bool `json:"org,omitempty" trueup:"always" f5:"flag"`
	Last15secs               bool `json:"last_15secs,omitempty" trueup:"always" f5:"flag"`
	Last1min                 bool `json:"last_1min,omitempty" trueup:"always" f5:"flag"`
	Last5mins                bool `json:"last_5mins,omitempty" trueup:"always" f5:"flag"`
	Equals                   bool `json:"equals,omitempty" trueup:"always" f5:"flag"`
	StartsWith               bool `json:"startsWith,omitempty" trueup:"always" f5:"flag"`
	EndsWith                 bool `json:"endsWith,omitempty" trueup:"always" f5:"flag"`
	Contains                 bool `json:"contains,omitempty" trueup:"always" f5:"flag"`
	Matches                  bool `json:"matches,omitempty" trueup:"always" f5:"flag"`
	Exists                   bool `json:"exists,omitempty" trueup:"always" f5:"flag"`
	Less                     bool `json:"less,omitempty" trueup:"always" f5:"flag"`
	LessOrEqual              bool `json:"lessOrEqual,omitempty" trueup:"always" f5:"flag"`
	Greater                  bool `json:"greater,omitempty" trueup:"always" f5:"flag"`
	GreaterOrEqual           bool `json:"greaterOrEqual,omitempty" trueup:"always" f5:"flag"`
	Not                      bool `json:"not,omitempty" trueup:"always" f5:"flag"`
	CaseSensitive            bool `json:"caseSensitive,omitempty" trueup:"always" f5:"flag"`
	CaseInsensitive          bool `json:"caseInsensitive,omitempty" trueup:"always" f5:"flag"`
	Missing                  bool `json:"missing,omitempty" trueup:"always" f5:"flag"`
	Present                  bool `json:"present,omitempty" trueup:"always" f5:"flag"`
	Internal                 bool `json:"internal,omitempty" trueup:"always" f5:"flag"`
	External                 bool `json:"external,omitempty" trueup:"always" f5:"flag"`
	Local                    bool `json:"local,omitempty" trueup:"always" f5:"flag"`
	Remote                   bool `json:"remote,omitempty" trueup:"always" f5:"flag"`
	Request                  bool `json:"request,omitempty" trueup:"always" f5:"flag"`
	Response                 bool `json:"response,omitempty" trueup:"always" f5:"flag"`
	ClientAccepted           bool `json:"clientAccepted,omitempty" trueup:"always" f5:"flag"`
	ServerConnected          bool `json:"serverConnected,omitempty" trueup:"always" f5:"flag"`
	ProxyRequest             bool `json:"proxyRequest,omitempty" trueup:"always" f5:"flag"`
	ProxyResponse            bool `json:"proxyResponse,omitempty" trueup:"always" f5:"flag"`
	ProxyConnect             bool `json:"proxyConnect,omitempty" trueup:"always" f5:"flag"`
	SSLClientHello           bool `json:"sslClientHello,omitempty" trueup:"always" f5:"flag"`
	SSLClientServerhelloSend bool `json:"sslClientServerhelloSend,omitempty" trueup:"always" f5:"flag"`
	SSLServerHello           bool `json:"sslServerHello,omitempty" trueup:"always" f5:"flag"`
	SSLServerHandshake       bool `json:"sslServerHandshake,omitempty" trueup:"always" f5:"flag"`
	WsRequest                bool `json:"wsRequest,omitempty" trueup:"always" f5:"flag"`
	WsResponse               bool `json:"wsResponse,omitempty" trueup:"always" f5:"flag"`
	ClassificationDetected   bool `json:"classificationDetected,omitempty" trueup:"always" f5:"flag"`
	// Name is that of the header, cookie or parameter.
	Name   string   `json:"name,omitempty" trueup:"always" f5:"name=tmName"`
	Index  int      `json:"index,omitempty" trueup:"always"`
	Values []string `json:"values,omitempty" f5:"verbatim"`
	// Datagroup holds the values, in place of Values.
	Datagroup string `json:"datagroup,omitempty" trueup:"always" f5:"to=data-group"`
}

// Action is made of the words of tmsh: a target such as Forward or HTTPHeader, a verb such
// as Select or Insert, and their values. Without another event it applies to the request.
type Action struct {
	_ [0]func()

	Forward                  bool   `json:"forward,omitempty" trueup:"always" f5:"flag"`
	Shutdown                 bool   `json:"shutdown,omitempty" trueup:"always" f5:"flag"`
	HTTPReply                bool   `json:"httpReply,omitempty" trueup:"always" f5:"flag"`
	HTTP                     bool   `json:"http,omitempty" trueup:"always" f5:"flag"`
	HTTPHeader               bool   `json:"httpHeader,omitempty" trueup:"always" f5:"flag"`
	HTTPHost                 bool   `json:"httpHost,omitempty" trueup:"always" f5:"flag"`
	HTTPURI                  bool   `json:"httpUri,omitempty" trueup:"always" f5:"flag"`
	HTTPReferer              bool   `json:"httpReferer,omitempty" trueup:"always" f5:"flag"`
	HTTPCookie               bool   `json:"httpCookie,omitempty" trueup:"always" f5:"flag"`
	HTTPSetCookie            bool   `json:"httpSetCookie,omitempty" trueup:"always" f5:"flag"`
	HTTPBasicAuth            bool   `json:"httpBasicAuth,omitempty" trueup:"always" f5:"flag"`
	HTTPConnect              bool   `json:"httpConnect,omitempty" trueup:"always" f5:"flag"`
	Log                      bool   `json:"log,omitempty" trueup:"always" f5:"flag"`
	Tcl                      bool   `json:"tcl,omitempty" trueup:"always" f5:"flag"`
	Persist                  bool   `json:"persist,omitempty" trueup:"always" f5:"flag"`
	Cache                    bool   `json:"cache,omitempty" trueup:"always" f5:"flag"`
	Compress                 bool   `json:"compress,omitempty" trueup:"always" f5:"flag"`
	Decompress               bool   `json:"decompress,omitempty" trueup:"always" f5:"flag"`
	ServerSSL                bool   `json:"serverSsl,omitempty" trueup:"always" f5:"flag"`
	TCPNagle                 bool   `json:"tcpNagle,omitempty" trueup:"always" f5:"flag"`
	RequestAdapt             bool   `json:"requestAdapt,omitempty" trueup:"always" f5:"flag"`
	ResponseAdapt            bool   `json:"responseAdapt,omitempty" trueup:"always" f5:"flag"`
	LTMPolicy                bool   `json:"ltmPolicy,omitempty" trueup:"always" f5:"flag"`
	ASM                      bool   `json:"asm,omitempty" trueup:"always" f5:"flag"`
	AVR                      bool   `json:"avr,omitempty" trueup:"always" f5:"flag"`
	L7DOS                    bool   `json:"l7dos,omitempty" trueup:"always" f5:"flag"`
	BotDefense               bool   `json:"botDefense,omitempty" trueup:"always" f5:"flag"`
	PEM                      bool   `json:"pem,omitempty" trueup:"always" f5:"flag"`
	Wam                      bool   `json:"wam,omitempty" trueup:"always" f5:"flag"`
	Websocket                bool   `json:"websocket,omitempty" trueup:"always" f5:"flag"`
	Select                   bool   `json:"select,omitempty" trueup:"always" f5:"flag"`
	Reset                    bool   `json:"reset,omitempty" trueup:"always" f5:"flag"`
	Connection               bool   `json:"connection,omitempty" trueup:"always" f5:"flag"`
	Redirect                 bool   `json:"redirect,omitempty" trueup:"always" f5:"flag"`
	Insert                   bool   `json:"insert,omitempty" trueup:"always" f5:"flag"`
	Replace                  bool   `json:"replace,omitempty" trueup:"always" f5:"flag"`
	Remove                   bool   `json:"remove,omitempty" trueup:"always" f5:"flag"`
	Write                    bool   `json:"write,omitempty" trueup:"always" f5:"flag"`
	SetVariable              bool   `json:"setVariable,omitempty" trueup:"always" f5:"flag"`
	Enable                   bool   `json:"enable,omitempty" trueup:"always" f5:"flag"`
	Disable                  bool   `json:"disable,omitempty" trueup:"always" f5:"flag"`
	Classify                 bool   `json:"classify,omitempty" trueup:"always" f5:"flag"`
	Pin                      bool   `json:"pin,omitempty" trueup:"always" f5:"flag"`
	Defer                    bool   `json:"defer,omitempty" trueup:"always" f5:"flag"`
	Retry                    bool   `json:"retry,omitempty" trueup:"always" f5:"flag"`
	SourceAddress            bool   `json:"sourceAddress,omitempty" trueup:"always" f5:"flag"`
	DestinationAddress       bool   `json:"destinationAddress,omitempty" trueup:"always" f5:"flag"`
	CookieInsert             bool   `json:"cookieInsert,omitempty" trueup:"always" f5:"flag"`
	CookieRewrite            bool   `json:"cookieRewrite,omitempty" trueup:"always" f5:"flag"`
	CookiePassive            bool   `json:"cookiePassive,omitempty" trueup:"always" f5:"flag"`
	CookieHash               bool   `json:"cookieHash,omitempty" trueup:"always" f5:"flag"`
	Universal                bool   `json:"universal,omitempty" trueup:"always" f5:"flag"`
	UIE                      bool   `json:"uie,omitempty" trueup:"always" f5:"flag"`
	Hash                     bool   `json:"hash,omitempty" trueup:"always" f5:"flag"`
	Carp                     bool   `json:"carp,omitempty" trueup:"always" f5:"flag"`
	SSLSessionID             bool   `json:"sslSessionId,omitempty" trueup:"always" f5:"flag"`
	Request                  bool   `json:"request,omitempty" trueup:"always" f5:"flag"`
	Response                 bool   `json:"response,omitempty" trueup:"always" f5:"flag"`
	ClientAccepted           bool   `json:"clientAccepted,omitempty" trueup:"always" f5:"flag"`
	ServerConnected          bool   `json:"serverConnected,omitempty" trueup:"always" f5:"flag"`
	ProxyRequest             bool   `json:"proxyRequest,omitempty" trueup:"always" f5:"flag"`
	ProxyResponse            bool   `json:"proxyResponse,omitempty" trueup:"always" f5:"flag"`
	ProxyConnect             bool   `json:"proxyConnect,omitempty" trueup:"always" f5:"flag"`
	SSLClientHello           bool   `json:"sslClientHello,omitempty" trueup:"always" f5:"flag"`
	SSLClientServerhelloSend bool   `json:"sslClientServerhelloSend,omitempty" trueup:"always" f5:"flag"`
	SSLServerHello           bool   `json:"sslServerHello,omitempty" trueup:"always" f5:"flag"`
	SSLServerHandshake       bool   `json:"sslServerHandshake,omitempty" trueup:"always" f5:"flag"`
	WsRequest                bool   `json:"wsRequest,omitempty" trueup:"always" f5:"flag"`
	WsResponse               bool   `json:"wsResponse,omitempty" trueup:"always" f5:"flag"`
	ClassificationDetected   bool   `json:"classificationDetected,omitempty" trueup:"always" f5:"flag"`
	Pool                     string `json:"pool,omitempty" trueup:"ref=pool" f5:"to=pool"`
	FallbackPool             string `json:"fallbackPool,omitempty" trueup:"ref=pool" f5:"to=pool"`
	ClonePool                string `json:"clonePool,omitempty" trueup:"ref=pool" f5:"to=pool"`
	SNATPool                 string `json:"snatpool,omitempty" trueup:"ref=snatpool" f5:"to=snatpool"`
	Virtual                  string `json:"virtual,omitempty" trueup:"ref=virtual" f5:"to=virtual"`
	InternalVirtual          string `json:"internalVirtual,omitempty" trueup:"ref=virtual" f5:"to=virtual"`
	VLAN                     string `json:"vlan,omitempty" trueup:"always" f5:"to=vlan"`
	IFile                    string `json:"ifile,omitempty" trueup:"always" f5:"to=ifile"`
	Profile                  string `json:"profile,omitempty" trueup:"always" f5:"to=profile"`
	// Name is that of the header, cookie or variable.
	Name        string `json:"name,omitempty" trueup:"always" f5:"name=tmName"`
	Value       string `json:"value,omitempty" trueup:"always" f5:"verbatim"`
	Location    string `json:"location,omitempty" trueup:"always" f5:"verbatim"`
	Host        string `json:"host,omitempty" trueup:"always" f5:"verbatim"`
	Path        string `json:"path,omitempty" trueup:"always" f5:"verbatim"`
	QueryString string `json:"queryString,omitempty" trueup:"always" f5:"verbatim"`
	Scheme      string `json:"scheme,omitempty" trueup:"always" f5:"verbatim"`
	Domain      string `json:"domain,omitempty" trueup:"always" f5:"verbatim"`
	Content     string `json:"content,omitempty" trueup:"always" f5:"verbatim"`
	Message     string `json:"message,omitempty" trueup:"always" f5:"verbatim"`
	Expression  string `json:"expression,omitempty" trueup:"always" f5:"verbatim"`
	Script      string `json:"script,omitempty" trueup:"always" f5:"verbatim"`
	Key         string `json:"key,omitempty" trueup:"always" f5:"verbatim"`
	SNAT        string `json:"snat,omitempty" trueup:"always" f5:"verbatim"`
	Node        string `json:"node,omitempty" trueup:"always"`
	Member      string `json:"member,omitempty" trueup:"always"`
	Nexthop     string `json:"nexthop,omitempty" trueup:"always"`
	Rateclass   string `json:"rateclass,omitempty" trueup:"always"`
	Netmask     string `json:"netmask,omitempty" trueup:"always"`
	Expiry      string `json:"expiry,omitempty" trueup:"always"`
	Facility    string `json:"facility,omitempty" trueup:"always"`
	Priority    string `json:"priority,omitempty" trueup:"always"`
	IPAddress   string `json:"ipAddress,omitempty" trueup:"always"`
	Policy      string `json:"policy,omitempty" trueup:"always"`
	FromProfile string `json:"fromProfile,omitempty" trueup:"always"`
	Application string `json:"application,omitempty" trueup:"always"`
	Category    string `json:"category,omitempty" trueup:"always"`
	Protocol    string `json:"protocol,omitempty" trueup:"always"`
	Code        int    `json:"code,omitempty" trueup:"always"`
	Status      int    `json:"status,omitempty" trueup:"always"`
	Port        int    `json:"port,omitempty" trueup:"always"`
	VLANID      int    `json:"vlanId,omitempty" trueup:"always"`
	Timeout     int    `json:"timeout,omitempty" trueup:"always"`
	ExpirySecs  int    `json:"expirySecs,omitempty" trueup:"always"`
	Offset      int    `json:"offset,omitempty" trueup:"always"`
	Length      int    `json:"length,omitempty" trueup:"always"`
}

// VirtualAddress holds the settings of the address that virtuals listen on. One that the
// device made by itself and that has no settings counts as missing, and a create takes it
// over.
type VirtualAddress struct {
	_ [0]func()

	Name        string  `json:"name,omitempty" trueup:"key"`
	Partition   string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath     string  `json:"subPath,omitempty" trueup:"key"`
	Description *string `json:"description,omitempty" default:""`
	// Address defaults to the name, if that is one.
	Address string `json:"address,omitempty" trueup:"immutable" f5:"address"`
	Mask    string `json:"mask,omitempty" trueup:"immutable"`
	// AutoDelete lets the device delete the address with its last virtual. It is false unless
	// it is given.
	AutoDelete            *bool          `json:"autoDelete,omitempty" f5:"true,lax,initial=false" default:"false"`
	Enabled               *bool          `json:"enabled,omitempty" f5:"yes,lax" default:"true"`
	ARP                   *bool          `json:"arp,omitempty" f5:"lax" default:"true if mask=255.255.255.255|ffff:ffff:ffff:ffff:ffff:ffff:ffff:ffff"`
	Spanning              *bool          `json:"spanning,omitempty" f5:"lax" default:"false"`
	ICMPEcho              Availability   `json:"icmpEcho,omitempty" default:"enabled if mask=255.255.255.255|ffff:ffff:ffff:ffff:ffff:ffff:ffff:ffff"`
	RouteAdvertisement    Availability   `json:"routeAdvertisement,omitempty" default:"disabled"`
	ServerScope           *string        `json:"serverScope,omitempty" default:"any"`
	ConnectionLimit       *int           `json:"connectionLimit,omitempty" f5:"lax" default:"0"`
	TrafficGroup          *string        `json:"trafficGroup,omitempty" f5:"to=traffic-group"`
	Metadata              bigip.Metadata `json:"metadata,omitempty" trueup:"merged" default:""`
	InheritedTrafficGroup bool           `json:"inheritedTrafficGroup,omitempty" trueup:"readonly" f5:"true"`
}

// ObjectID gives the kind and the full path.
func (o VirtualAddress) ObjectID() reconcile.ID {
	return bigip.ObjectID("virtual-address", o.Partition, o.SubPath, o.Name)
}

// Availability says how many of its virtuals must be up for an address to answer or be
// advertised.
type Availability string

// The values of [Availability].
const (
	AvailabilityEnabled   Availability = "enabled"
	AvailabilityDisabled  Availability = "disabled"
	AvailabilitySelective Availability = "selective"
	AvailabilityAlways    Availability = "always"
	AvailabilityAny       Availability = "any"
	AvailabilityAll       Availability = "all"
)

// Values lists the known values.
func (Availability) Values() []string {
	return []string{"enabled", "disabled", "selective", "always", "any", "all"}
}

// SNATTranslation holds the settings of an address in a SNAT pool. One that the device
// made by itself and that has no settings counts as missing, and a create takes it over.
type SNATTranslation struct {
	_ [0]func()

	Name        string  `json:"name,omitempty" trueup:"key"`
	Partition   string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath     string  `json:"subPath,omitempty" trueup:"key"`
	Description *string `json:"description,omitempty" default:""`
	// Address defaults to the name, if that is one.
	Address               string         `json:"address,omitempty" trueup:"immutable" f5:"address"`
	Enabled               *bool          `json:"enabled,omitempty" f5:"pair=disabled,default=true" default:"true"`
	ARP                   *bool          `json:"arp,omitempty" f5:"lax" default:"true"`
	ConnectionLimit       *int           `json:"connectionLimit,omitempty" f5:"lax" default:"0"`
	IPIdleTimeout         *time.Duration `json:"ipIdleTimeout,omitempty" f5:"lax,forever" default:"4294967295s"`
	TCPIdleTimeout        *time.Duration `json:"tcpIdleTimeout,omitempty" f5:"lax,forever" default:"4294967295s"`
	UDPIdleTimeout        *time.Duration `json:"udpIdleTimeout,omitempty" f5:"lax,forever" default:"4294967295s"`
	TrafficGroup          *string        `json:"trafficGroup,omitempty" f5:"to=traffic-group"`
	InheritedTrafficGroup bool           `json:"inheritedTrafficGroup,omitempty" trueup:"readonly" f5:"true"`
}

// ObjectID gives the kind and the full path.
func (o SNATTranslation) ObjectID() reconcile.ID {
	return bigip.ObjectID("snat-translation", o.Partition, o.SubPath, o.Name)
}

// SNAT translates the source of connections from some networks, whichever virtual takes
// them.
type SNAT struct {
	_ [0]func()

	Name        string  `json:"name,omitempty" trueup:"key"`
	Partition   string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath     string  `json:"subPath,omitempty" trueup:"key"`
	Description *string `json:"description,omitempty" default:""`
	// Origins are networks such as 10.0.0.0/8.
	Origins     []string `json:"origins,omitempty" trueup:"required" f5:"named"`
	Automap     *bool    `json:"automap,omitempty" trueup:"immutable" f5:"lax,flag" default:"false"`
	SNATPool    *string  `json:"snatpool,omitempty" trueup:"optional,ref=snatpool" f5:"to=snatpool" default:""`
	Translation *string  `json:"translation,omitempty" f5:"to=snat-translation" default:""`
	Mirror      *bool    `json:"mirror,omitempty" f5:"lax" default:"false"`
	SourcePort  *string  `json:"sourcePort,omitempty" default:"preserve"`
	// VLANs are the only ones where it applies if VLANsEnabled is true, and else the only ones
	// where it does not.
	VLANs        []string `json:"vlans,omitzero" trueup:"optional" f5:"to=vlan" default:""`
	VLANsEnabled *bool    `json:"vlansEnabled,omitempty" f5:"pair=vlansDisabled,default=false" default:"false"`
	AutoLasthop  *string  `json:"autoLasthop,omitempty" default:"default"`
}

// ObjectID gives the kind and the full path.
func (o SNAT) ObjectID() reconcile.ID {
	return bigip.ObjectID("snat", o.Partition, o.SubPath, o.Name)
}

// NAT maps one address to another, in both directions.
type NAT struct {
	_ [0]func()

	Name               string  `json:"name,omitempty" trueup:"key"`
	Partition          string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath            string  `json:"subPath,omitempty" trueup:"key"`
	Description        *string `json:"description,omitempty" default:""`
	OriginatingAddress string  `json:"originatingAddress,omitempty" trueup:"required" f5:"address"`
	TranslationAddress string  `json:"translationAddress,omitempty" trueup:"required" f5:"address"`
	Enabled            *bool   `json:"enabled,omitempty" f5:"pair=disabled,default=true" default:"true"`
	ARP                *bool   `json:"arp,omitempty" f5:"lax" default:"true"`
	TrafficGroup       *string `json:"trafficGroup,omitempty" f5:"to=traffic-group"`
	// VLANs are the only ones where it applies if VLANsEnabled is true, and else the only ones
	// where it does not.
	VLANs        []string `json:"vlans,omitzero" trueup:"optional" f5:"to=vlan" default:""`
	VLANsEnabled *bool    `json:"vlansEnabled,omitempty" f5:"pair=vlansDisabled,default=false" default:"false"`
	AutoLasthop  *string  `json:"autoLasthop,omitempty" default:"default"`
}

// ObjectID gives the kind and the full path.
func (o NAT) ObjectID() reconcile.ID {
	return bigip.ObjectID("nat", o.Partition, o.SubPath, o.Name)
}

// TrafficMatchingCriteria lets one virtual listen on lists of addresses and ports.
type TrafficMatchingCriteria struct {
	_ [0]func()

	Name                     string  `json:"name,omitempty" trueup:"key"`
	Partition                string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath                  string  `json:"subPath,omitempty" trueup:"key"`
	Description              *string `json:"description,omitempty" default:""`
	Protocol                 *string `json:"protocol,omitempty" default:"any"`
	DestinationAddressInline *string `json:"destinationAddressInline,omitempty" default:"0.0.0.0"`
	SourceAddressInline      *string `json:"sourceAddressInline,omitempty" default:"0.0.0.0"`
	DestinationPortInline    *string `json:"destinationPortInline,omitempty" default:"0"`
	SourcePortInline         *int    `json:"sourcePortInline,omitempty" f5:"lax" default:"0"`
	DestinationAddressList   *string `json:"destinationAddressList,omitempty" trueup:"optional,ref=address-list" f5:"to=address-list" default:""`
	SourceAddressList        *string `json:"sourceAddressList,omitempty" trueup:"optional,ref=address-list" f5:"to=address-list" default:""`
	DestinationPortList      *string `json:"destinationPortList,omitempty" trueup:"optional,ref=port-list" f5:"to=port-list" default:""`
	// RouteDomain is the full path of one, or "any".
	RouteDomain *string `json:"routeDomain,omitempty" default:"any"`
}

// ObjectID gives the kind and the full path.
func (o TrafficMatchingCriteria) ObjectID() reconcile.ID {
	return bigip.ObjectID("traffic-matching-criteria", o.Partition, o.SubPath, o.Name)
}

// AddressList is a set of addresses for traffic-matching criteria.
type AddressList struct {
	_ [0]func()

	Name        string  `json:"name,omitempty" trueup:"key"`
	Partition   string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath     string  `json:"subPath,omitempty" trueup:"key"`
	Description *string `json:"description,omitempty" default:""`
	// Addresses are addresses, networks and ranges such as 192.0.2.1-192.0.2.9.
	Addresses    []string `json:"addresses,omitempty" f5:"named"`
	AddressLists []string `json:"addressLists,omitzero" trueup:"optional,ref=address-list" f5:"to=address-list,named" default:""`
}

// ObjectID gives the kind and the full path.
func (o AddressList) ObjectID() reconcile.ID {
	return bigip.ObjectID("address-list", o.Partition, o.SubPath, o.Name)
}

// PortList is a set of ports for traffic-matching criteria.
type PortList struct {
	_ [0]func()

	Name        string  `json:"name,omitempty" trueup:"key"`
	Partition   string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath     string  `json:"subPath,omitempty" trueup:"key"`
	Description *string `json:"description,omitempty" default:""`
	// Ports are numbers and ranges such as 8000-8080.
	Ports     []string `json:"ports,omitempty" f5:"named"`
	PortLists []string `json:"portLists,omitzero" trueup:"optional,ref=port-list" f5:"to=port-list,named" default:""`
}

// ObjectID gives the kind and the full path.
func (o PortList) ObjectID() reconcile.ID {
	return bigip.ObjectID("port-list", o.Partition, o.SubPath, o.Name)
}

// CipherRule names some cipher suites.
type CipherRule struct {
	_ [0]func()

	Name        string  `json:"name,omitempty" trueup:"key"`
	Partition   string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath     string  `json:"subPath,omitempty" trueup:"key"`
	Description *string `json:"description,omitempty" default:""`
	// Cipher is an OpenSSL cipher string.
	Cipher              string  `json:"cipher,omitempty" trueup:"required"`
	DhGroups            *string `json:"dhGroups,omitempty" default:"DEFAULT"`
	SignatureAlgorithms *string `json:"signatureAlgorithms,omitempty" default:"DEFAULT"`
}

// ObjectID gives the kind and the full path.
func (o CipherRule) ObjectID() reconcile.ID {
	return bigip.ObjectID("cipher-rule", o.Partition, o.SubPath, o.Name)
}

// CipherGroup combines cipher rules for an SSL profile.
type CipherGroup struct {
	_ [0]func()

	Name        string   `json:"name,omitempty" trueup:"key"`
	Partition   string   `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath     string   `json:"subPath,omitempty" trueup:"key"`
	Description *string  `json:"description,omitempty" default:""`
	Ordering    *string  `json:"ordering,omitempty" default:"default"`
	Allow       []string `json:"allow,omitzero" trueup:"optional,ref=cipher-rule" f5:"to=cipher-rule,named" default:""`
	Exclude     []string `json:"exclude,omitzero" trueup:"optional,ref=cipher-rule" f5:"to=cipher-rule,named" default:""`
	Require     []string `json:"require,omitzero" trueup:"optional,ref=cipher-rule" f5:"to=cipher-rule,named" default:""`
}

// ObjectID gives the kind and the full path.
func (o CipherGroup) ObjectID() reconcile.ID {
	return bigip.ObjectID("cipher-group", o.Partition, o.SubPath, o.Name)
}

// DataGroupFile holds the records of an external data group.
type DataGroupFile struct {
	_ [0]func()

	Name      string              `json:"name,omitempty" trueup:"key"`
	Partition string              `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath   string              `json:"subPath,omitempty" trueup:"key"`
	Type      bigip.DataGroupType `json:"type,omitempty" trueup:"immutable,required"`
	// Separator stands between a name and its value; := by default.
	Separator *string `json:"separator,omitempty" default:"\":=\""`
	// Content is needed to create the file.
	Content string `json:"content,omitempty" trueup:"writeonly" f5:"upload"`
	// Checksum is computed from Content. It is what is compared, since the device never
	// returns content.
	Checksum string `json:"checksum,omitempty" trueup:"conditional"`
}

// ObjectID gives the kind and the full path.
func (o DataGroupFile) ObjectID() reconcile.ID {
	return bigip.ObjectID("file-data-group", o.Partition, o.SubPath, o.Name)
}

// ExternalDataGroup is a data group whose records are in a file.
type ExternalDataGroup struct {
	_ [0]func()

	Name             string  `json:"name,omitempty" trueup:"key"`
	Partition        string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath          string  `json:"subPath,omitempty" trueup:"key"`
	Description      *string `json:"description,omitempty" default:""`
	ExternalFileName string  `json:"externalFileName,omitempty" trueup:"ref=file-data-group,required" f5:"to=file-data-group"`
}

// ObjectID gives the kind and the full path.
func (o ExternalDataGroup) ObjectID() reconcile.ID {
	return bigip.ObjectID("data-group-external", o.Partition, o.SubPath, o.Name)
}

// File holds the content of an iFile.
type File struct {
	_ [0]func()

	Name      string `json:"name,omitempty" trueup:"key"`
	Partition string `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath   string `json:"subPath,omitempty" trueup:"key"`
	// Content is needed to create the file.
	Content string `json:"content,omitempty" trueup:"writeonly" f5:"upload"`
	// Checksum is computed from Content. It is what is compared, since the device never
	// returns content.
	Checksum string `json:"checksum,omitempty" trueup:"conditional"`
}

// ObjectID gives the kind and the full path.
func (o File) ObjectID() reconcile.ID {
	return bigip.ObjectID("file-ifile", o.Partition, o.SubPath, o.Name)
}

// IFile makes a file available to iRules.
type IFile struct {
	_ [0]func()

	Name        string  `json:"name,omitempty" trueup:"key"`
	Partition   string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath     string  `json:"subPath,omitempty" trueup:"key"`
	Description *string `json:"description,omitempty" default:""`
	FileName    string  `json:"fileName,omitempty" trueup:"ref=file-ifile,required" f5:"to=file-ifile"`
}

// ObjectID gives the kind and the full path.
func (o IFile) ObjectID() reconcile.ID {
	return bigip.ObjectID("ifile", o.Partition, o.SubPath, o.Name)
}

// MonitorScript is the program that an external monitor runs.
type MonitorScript struct {
	_ [0]func()

	Name      string `json:"name,omitempty" trueup:"key"`
	Partition string `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath   string `json:"subPath,omitempty" trueup:"key"`
	// Content is needed to create the file.
	Content string `json:"content,omitempty" trueup:"writeonly" f5:"upload"`
	// Checksum is computed from Content. It is what is compared, since the device never
	// returns content.
	Checksum string `json:"checksum,omitempty" trueup:"conditional"`
}

// ObjectID gives the kind and the full path.
func (o MonitorScript) ObjectID() reconcile.ID {
	return bigip.ObjectID("file-external-monitor", o.Partition, o.SubPath, o.Name)
}

// RevocationList is a certificate revocation list.
type RevocationList struct {
	_ [0]func()

	Name      string `json:"name,omitempty" trueup:"key"`
	Partition string `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath   string `json:"subPath,omitempty" trueup:"key"`
	// Content is needed to create the file.
	Content string `json:"content,omitempty" trueup:"writeonly" f5:"upload"`
	// Checksum is computed from Content. It is what is compared, since the device never
	// returns content.
	Checksum string `json:"checksum,omitempty" trueup:"conditional"`
}

// ObjectID gives the kind and the full path.
func (o RevocationList) ObjectID() reconcile.ID {
	return bigip.ObjectID("file-ssl-crl", o.Partition, o.SubPath, o.Name)
}

// Kinds gives the package's kinds, for [bigip.Config.Kinds].
func Kinds() []bigip.Kind {
	return []bigip.Kind{
		policyRules(bigip.Kind{
			Object: Policy{}, Collection: "ltm/policy",
			Checked: "It follows recorded replies and F5's published sources, and passes the contract checker with faults on the simulator.",
		}),
		virtualAddressRules(bigip.Kind{
			Object: VirtualAddress{}, Collection: "ltm/virtual-address",
			Checked: "It follows recorded replies and F5's published sources, and passes the contract checker with faults on the simulator.",
		}),
		translationRules(bigip.Kind{
			Object: SNATTranslation{}, Collection: "ltm/snat-translation",
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		}),
		{
			Object: SNAT{}, Collection: "ltm/snat",
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		},
		{
			Object: NAT{}, Collection: "ltm/nat",
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		},
		{
			Object: TrafficMatchingCriteria{}, Collection: "ltm/traffic-matching-criteria",
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		},
		{
			Object: AddressList{}, Collection: "net/address-list",
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		},
		{
			Object: PortList{}, Collection: "net/port-list",
			BuiltIn: []string{"_sys_self_allow_tcp_defaults", "_sys_self_allow_udp_defaults"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: CipherRule{}, Collection: "ltm/cipher/rule",
			BuiltIn: []string{"f5-default", "f5-aes", "f5-ecc", "f5-hw_keys", "f5-secure", "f5-quic"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: CipherGroup{}, Collection: "ltm/cipher/group",
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		dataGroupFileRules(bigip.Kind{
			Object: DataGroupFile{}, Collection: "sys/file/data-group",
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		}),
		{
			Object: ExternalDataGroup{}, Collection: "ltm/data-group/external",
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		},
		{
			Object: File{}, Collection: "sys/file/ifile",
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		},
		{
			Object: IFile{}, Collection: "ltm/ifile",
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		},
		scriptRules(bigip.Kind{
			Object: MonitorScript{}, Collection: "sys/file/external-monitor",
			BuiltIn: []string{"arg_example", "paap_version_monitor", "sample_monitor"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		}),
		{
			Object: RevocationList{}, Collection: "sys/file/ssl-crl",
			Checked: "Its fields follow F5's published sources; no recorded reply shows all of them. It is created, changed and removed on the simulator.",
		},
	}
}
