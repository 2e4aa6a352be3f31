; Installs Trowel for one user, with no need of an administrator.
; packaging/build runs this beside the icon and the folder FILES, and defines FILES, VERSION and OUTPUT.

Unicode true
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
!insertmacro MUI_LANGUAGE "English"

!macro ForEachType ACTION
    !insertmacro ${ACTION} "trowel" "Trowel project"
    !insertmacro ${ACTION} "mortar" "Mortar dialogue"
    !insertmacro ${ACTION} "mortared" "Compiled Mortar dialogue"
    !insertmacro ${ACTION} "pez" "Re:PhiEdit chart package"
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
        MessageBox MB_ICONSTOP "Close Trowel, then uninstall it again." /SD IDOK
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
