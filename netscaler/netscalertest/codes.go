package netscalertest

import (
	"net/http"
	"strings"
)

// code is a NITRO error code with its fixed text. The zero value is no error.
type code struct {
	number int
	text   string
}

var (
	notPermitted      = code{257, "Operation not permitted"}
	noResource        = code{258, "No such resource"}
	exists            = code{273, "Resource already exists"}
	badArgument       = code{278, "Invalid argument"}
	inUse             = code{315, "Resource in use"}
	noService         = code{344, "No Service"}
	failedOnPeer      = code{349, "Command succeeded on the primary node but failed on the secondary"}
	noServer          = code{351, "No such server"}
	badLogin          = code{354, "Invalid username or password"}
	noBackup          = code{430, "No such backup vserver"}
	loginExpired      = code{444, "Session expired or killed. Please login again"}
	tooManyLogins     = code{446, "Connection limit to CFE exceeded"}
	noVServer         = code{461, "No such vserver"}
	noGroup           = code{463, "No such service or service group"}
	wrongVServer      = code{478, "Wrong kind of vserver"}
	actionBuiltIn     = code{537, "A default action cannot be removed or changed"}
	noAction          = code{538, "No such action"}
	needsPriority     = code{695, "Priority is mandatory for advanced expressions"}
	wrongTarget       = code{707, "The target vserver does not suit the content switching vserver"}
	policyBound       = code{810, "The policy is bound"}
	actionUsed        = code{832, "The action is used by a policy"}
	notLoggedIn       = code{1027, "Not logged in"}
	onSecondary       = code{1028, "This is a secondary node; changes are not propagated"}
	featureOff        = code{1067, "Feature(s) not enabled"}
	invalidValue      = code{1074, "Invalid value"}
	badName           = code{1075, "Invalid name"}
	exclusive         = code{1092, "Arguments cannot both be specified"}
	prerequisite      = code{1093, "Argument pre-requisite missing"}
	tooFewArguments   = code{1094, "Too few arguments"}
	missingArgument   = code{1095, "Required argument missing"}
	badValue          = code{1097, "Invalid argument value"}
	tooLong           = code{1106, "String length exceeds maximum"}
	tooShort          = code{1107, "String length less than minimum"}
	tooLarge          = code{1108, "Integer value exceeds maximum"}
	tooSmall          = code{1109, "Integer value less than minimum"}
	badAddress        = code{1110, "Invalid IP address"}
	notBound          = code{1208, "The entity is not bound"}
	timeoutTooLong    = code{1219, "The timeout exceeds the limit"}
	unknownKind       = code{1232, "Invalid object name"}
	badJSON           = code{1233, "Invalid JSON input"}
	unknownAction     = code{1240, "Invalid NITRO action or operation"}
	noRollback        = code{1242, "Rollback is supported only for add and bind"}
	bulkFailed        = code{1243, "Bulk operation failed"}
	headerAuthOff     = code{1244, "Authentication by header is disabled"}
	serviceNotBound   = code{1303, "The service is not bound"}
	wrongServiceType  = code{1304, "The service type does not suit the vserver"}
	serviceBound      = code{1325, "The service is bound to a vserver"}
	addressTaken      = code{1335, "Server already exists"}
	targetOfAction    = code{1371, "The vserver is the target of a content switching action"}
	csActionUsed      = code{1372, "The content switching action is used by a policy"}
	bindsOnce         = code{1373, "A policy without an action can be bound only once"}
	targetForbidden   = code{1374, "A policy with an action takes no target vserver"}
	targetNeeded      = code{1387, "A target vserver, goto or invoke is required"}
	noTarget          = code{1388, "No such target vserver"}
	targetOfBinding   = code{1409, "The vserver is bound to a content switching vserver"}
	defaultNotBound   = code{1410, "The default vserver is not bound"}
	badCertificate    = code{1536, "Invalid certificate"}
	badKey            = code{1537, "Invalid private key, or PEM pass phrase required"}
	keyMismatch       = code{1538, "Certificate and private key do not match"}
	noCertificate     = code{1540, "Certificate does not exist"}
	certificateUsed   = code{1541, "Certificate is referenced"}
	certNotBound      = code{1542, "Certificate binding does not exist"}
	cannotLink        = code{1543, "A certificate cannot be linked to itself"}
	notSSL            = code{1544, "The vserver is not of type SSL"}
	notLinked         = code{1545, "Certificate has no CA link"}
	certReplaced      = code{1546, "Current certificate replaces the previous binding"}
	wrongCertificate  = code{1547, "Not a server certificate"}
	wrongIssuer       = code{1548, "The issuer does not match"}
	linksBroken       = code{1587, "The update broke certificate links"}
	fileExists        = code{1642, "Cannot create output file. File already exists"}
	noInputFile       = code{1647, "Input file not present or not accessible in the current partition"}
	noPolicy          = code{2054, "No such policy"}
	intervalTooShort  = code{2128, "The interval must be greater than the response timeout"}
	tooManyCodes      = code{2130, "Too many response codes"}
	monitorUsed       = code{2131, "The monitor is bound"}
	monitorBuiltIn    = code{2132, "A built-in monitor cannot be deleted"}
	monitorBound      = code{2133, "The monitor is already bound"}
	badTimeout        = code{2136, "The persistence timeout is out of range"}
	defaultMonitor    = code{2139, "The default monitor cannot be changed"}
	backupLoop        = code{2144, "The backup vservers form a loop"}
	wrongMonitorType  = code{2155, "The monitor is of another type"}
	unbindDefault     = code{2164, "The default monitor cannot be unbound"}
	bindDefault       = code{2165, "The default monitor cannot be bound"}
	monitorNotBound   = code{2170, "The monitor is not bound"}
	noMonitor         = code{2171, "No such monitor"}
	domainOnly        = code{2193, "Only for domain based servers"}
	addressOnDomain   = code{2194, "A domain based server takes no address"}
	tooManyFailures   = code{2196, "Failure retries must be less than retries"}
	passiveNeedsLoad  = code{2212, "Only a LOAD monitor can be passive"}
	sameService       = code{2305, "A service with the same port and type exists"}
	noPartition       = code{2755, "No such partition"}
	statusForbidden   = code{2904, "This action type takes no status code or reason phrase"}
	badRedirectStatus = code{2905, "A redirect needs a status code from 300 to 399"}
	priorityTaken     = code{3041, "A policy is already bound to the specified priority"}
	badExpression     = code{3081, "Expression syntax error"}
	policyNotBound    = code{3093, "The policy is not bound"}
	policyBuiltIn     = code{3101, "A default policy cannot be removed or changed"}
	rebindFailed      = code{3117, "The rebind failed and the policy is now unbound"}
	noFile            = code{3441, "No such file or directory"}
	domainMismatch    = code{3585, "The certificate is issued to another domain"}
)

// envelope is the outcome that heads every reply. A nil *envelope is success.
type envelope struct {
	Code     int    `json:"errorcode"`
	Message  string `json:"message"`
	Severity string `json:"severity"`
}

func done() *envelope { return &envelope{Message: "Done", Severity: "NONE"} }

func (c code) with(details ...string) *envelope {
	e := &envelope{Code: c.number, Message: c.text, Severity: "ERROR"}
	if len(details) > 0 {
		e.Message += " [" + strings.Join(details, ", ") + "]"
	}
	return e
}

const (
	statusWarning  = 209
	statusCatchAll = 599
)

func (e *envelope) status(b Behavior) int {
	switch e.Code {
	case noResource.number, noService.number:
		return http.StatusNotFound
	case exists.number, addressTaken.number, fileExists.number:
		return http.StatusConflict
	case invalidValue.number, prerequisite.number, missingArgument.number:
		return http.StatusBadRequest
	case loginExpired.number, notLoggedIn.number:
		return http.StatusUnauthorized
	}
	switch {
	case b.CatchAllStatus:
	case e.Code == badArgument.number, e.Code >= invalidValue.number && e.Code <= badAddress.number:
		return http.StatusBadRequest
	case e.Code == badLogin.number, e.Code == tooManyLogins.number, e.Code == headerAuthOff.number:
		return http.StatusUnauthorized
	}
	return statusCatchAll
}
