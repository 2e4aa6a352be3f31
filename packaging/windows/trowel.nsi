; Installs Trowel for one user, with no need of an administrator.
; packaging/build runs this beside the icon and the folder FILES, and defines FILES, VERSION and OUTPUT.

Unicode true
; Debian's NSIS can make a 64-bit installer, which also runs where 32-bit programs do not. That for Windows cannot.
!if /FileExists "${NSISDIR}/Stubs/lzma_solid-amd64-unicode"
    Target amd64-unicode
!endif
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

!include LogicLib.nsh
!include MUI2.nsh

!define CLASSES "Software\Classes"
!define APP_PATH "Software\Microsoft\Windows\CurrentVersion\App Paths\trowel.exe"
!define UNINSTALL "Software\Microsoft\Windows\CurrentVersion\Uninstall\Trowel"
!define SHCNE_ASSOCCHANGED 0x08000000

Name "Trowel"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Trowel"
InstallDirRegKey HKCU "${UNINSTALL}" "InstallLocation"

!define MUI_ICON "trowel.ico"
!define MUI_UNICON "trowel.ico"
!define MUI_FINISHPAGE_RUN "$INSTDIR\trowel.exe"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
; NSIS picks the language of the user's Windows, and otherwise the first. The translations below are model-made.
!insertmacro MUI_LANGUAGE "English"
!insertmacro MUI_LANGUAGE "SimpChinese"
!insertmacro MUI_LANGUAGE "German"
!insertmacro MUI_LANGUAGE "Vietnamese"

!macro Text NAME ENGLISH CHINESE GERMAN VIETNAMESE
    LangString ${NAME} ${LANG_ENGLISH} "${ENGLISH}"
    LangString ${NAME} ${LANG_SIMPCHINESE} "${CHINESE}"
    LangString ${NAME} ${LANG_GERMAN} "${GERMAN}"
    LangString ${NAME} ${LANG_VIETNAMESE} "${VIETNAMESE}"
!macroend
!insertmacro Text Project "Trowel project" "Trowel 项目" "Trowel-Projekt" "Dự án Trowel"
!insertmacro Text Dialogue "Mortar dialogue" "Mortar 对话" "Mortar-Dialog" "Hội thoại Mortar"
!insertmacro Text Compiled "Compiled Mortar dialogue" "已编译的 Mortar 对话" "Kompilierter Mortar-Dialog" \
    "Hội thoại Mortar đã biên dịch"
!insertmacro Text Package "Re:PhiEdit chart package" "Re:PhiEdit 谱面包" "Re:PhiEdit-Chartpaket" "Gói chart Re:PhiEdit"
!insertmacro Text StillRunning "Close Trowel, then try again." "请先关闭 Trowel，然后重试。" \
    "Schließen Sie Trowel und versuchen Sie es erneut." "Hãy đóng Trowel rồi thử lại."

!macro ForEachType ACTION
    !insertmacro ${ACTION} "trowel" "$(Project)"
    !insertmacro ${ACTION} "mortar" "$(Dialogue)"
    !insertmacro ${ACTION} "mortared" "$(Compiled)"
    !insertmacro ${ACTION} "pez" "$(Package)"
    System::Call "shell32::SHChangeNotify(i ${SHCNE_ASSOCCHANGED}, i 0, p 0, p 0)"
!macroend

; An extension that another program has stays with it, and Trowel is offered under "Open with".
!macro Associate EXTENSION DESCRIPTION
    WriteRegStr HKCU "${CLASSES}\Trowel.${EXTENSION}" "" "${DESCRIPTION}"
    WriteRegStr HKCU "${CLASSES}\Trowel.${EXTENSION}\DefaultIcon" "" "$INSTDIR\trowel.exe,0"
    WriteRegStr HKCU "${CLASSES}\Trowel.${EXTENSION}\shell\open\command" "" '"$INSTDIR\trowel.exe" "%1"'
    WriteRegStr HKCU "${CLASSES}\.${EXTENSION}\OpenWithProgids" "Trowel.${EXTENSION}" ""
    ReadRegStr $0 HKCU "${CLASSES}\.${EXTENSION}" ""
    ReadRegStr $1 HKLM "${CLASSES}\.${EXTENSION}" ""
    ${If} "$0$1" == ""
        WriteRegStr HKCU "${CLASSES}\.${EXTENSION}" "" "Trowel.${EXTENSION}"
    ${EndIf}
!macroend

!macro Dissociate EXTENSION DESCRIPTION
    DeleteRegKey HKCU "${CLASSES}\Trowel.${EXTENSION}"
    DeleteRegValue HKCU "${CLASSES}\.${EXTENSION}\OpenWithProgids" "Trowel.${EXTENSION}"
    ReadRegStr $0 HKCU "${CLASSES}\.${EXTENSION}" ""
    ${If} $0 == "Trowel.${EXTENSION}"
        DeleteRegValue HKCU "${CLASSES}\.${EXTENSION}" ""
    ${EndIf}
    DeleteRegKey /ifempty HKCU "${CLASSES}\.${EXTENSION}\OpenWithProgids"
    DeleteRegKey /ifempty HKCU "${CLASSES}\.${EXTENSION}"
!macroend

Section "Install"
    SetOutPath "$INSTDIR"
    File "${FILES}\*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\Trowel.lnk" "$INSTDIR\trowel.exe"
    WriteRegStr HKCU "${APP_PATH}" "" "$INSTDIR\trowel.exe"

    WriteRegStr HKCU "${UNINSTALL}" "DisplayName" "Trowel"
    WriteRegStr HKCU "${UNINSTALL}" "DisplayVersion" "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL}" "DisplayIcon" "$INSTDIR\trowel.exe,0"
    WriteRegStr HKCU "${UNINSTALL}" "Publisher" "The Trowel contributors"
    WriteRegStr HKCU "${UNINSTALL}" "InstallLocation" "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL}" "UninstallString" '"$INSTDIR\uninstall.exe"'
    WriteRegDWORD HKCU "${UNINSTALL}" "NoModify" 1
    WriteRegDWORD HKCU "${UNINSTALL}" "NoRepair" 1
    !insertmacro ForEachType Associate
SectionEnd

; Files go by name, as the user may have chosen a folder that holds others. The state folder, which may hold unsaved
; work, stays.
Section "Uninstall"
    Delete "$INSTDIR\trowel.exe"
    ${If} ${FileExists} "$INSTDIR\trowel.exe"
        MessageBox MB_ICONSTOP "$(StillRunning)" /SD IDOK
        Abort
    ${EndIf}
    Delete "$INSTDIR\trowel.com"
    Delete "$INSTDIR\LICENSE-APACHE"
    Delete "$INSTDIR\LICENSE-MIT"
    Delete "$INSTDIR\THIRD-PARTY.txt"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Trowel.lnk"
    DeleteRegKey HKCU "${APP_PATH}"
    DeleteRegKey HKCU "${UNINSTALL}"
    !insertmacro ForEachType Dissociate
SectionEnd
