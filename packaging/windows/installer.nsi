; The installer for one user. installers/windows.py defines the names in capitals.
; Nothing here removes a folder with its contents: a campaign may have been saved anywhere.

Target ${TARGET}
ManifestDPIAware true
RequestExecutionLevel user
!ifdef UNCOMPRESSED
  SetCompress off
!else
  SetCompressor /SOLID lzma
!endif
!ifdef SIGN
  !finalize '${SIGN} "%1"' = 0
  !uninstfinalize '${SIGN} "%1"' = 0
!endif

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include x64.nsh

!define UNINSTALLER "uninstall-swtracker.exe"
!define LISTED "Software\Microsoft\Windows\CurrentVersion\Uninstall\swtracker"
!define APP_PATH "Software\Microsoft\Windows\CurrentVersion\App Paths\swtracker.exe"
!define CLASSES "Software\Classes"

Name "swtracker"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\swtracker"
InstallDirRegKey HKCU "${LISTED}" "InstallLocation"
BrandingText "swtracker ${VERSION}"
AllowSkipFiles off

VIProductVersion "${NUMBERS}"
VIAddVersionKey ProductName "swtracker"
VIAddVersionKey ProductVersion "${VERSION}"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey FileDescription "swtracker Setup"
VIAddVersionKey LegalCopyright "${COPYRIGHT}"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${PANEL}"
!define MUI_WELCOMEPAGE_TITLE "Install swtracker ${VERSION}"
!define MUI_WELCOMEPAGE_TEXT "swtracker is an encounter tracker for Savage Worlds. ${ABOUT}$\n$\n\
  It is installed for you alone, and needs no administrator and no internet.$\n$\n\
  If you have another version, this one takes its place. Your campaigns stay as they are."
!define MUI_DIRECTORYPAGE_TEXT_TOP "The program goes in this folder. Campaigns are kept elsewhere."
!define MUI_FINISHPAGE_TITLE "swtracker is installed"
!define MUI_FINISHPAGE_TEXT "You will find it in the Start menu. The first time, it opens a \
  sample fight: press Space to deal."
!define MUI_FINISHPAGE_RUN "$INSTDIR\swtracker.exe"
!define MUI_FINISHPAGE_RUN_TEXT "&Start swtracker now"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. Your campaigns and settings are kept."

!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro Stop STATUS
  SetErrorLevel ${STATUS}
  Quit
!macroend

; A program that is running cannot be opened for writing.
!macro WaitUntilClosed PROGRAM
  ${DoWhile} ${FileExists} "${PROGRAM}"
    ClearErrors
    FileOpen $R0 "${PROGRAM}" a
    ${IfNot} ${Errors}
      FileClose $R0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "swtracker is running, or its \
      folder cannot be changed.$\n$\nQuit swtracker, then press Retry." /SD IDCANCEL IDCANCEL`
      !insertmacro Stop 3
    ${EndIf}
  ${Loop}
!macroend

!macro WaitForBoth FOLDER
  !insertmacro WaitUntilClosed "${FOLDER}\swtracker.exe"
  !insertmacro WaitUntilClosed "${FOLDER}\swtracker.com"
!macroend

; Only the old version's own uninstaller knows which files were its. $0 is its folder.
Function RemoveOld
  ${If} $0 != ""
  ${AndIf} ${FileExists} "$0\${UNINSTALLER}"
    !insertmacro WaitForBoth $0
    DetailPrint "Removing the version in $0"
    ExecWait '"$0\${UNINSTALLER}" /S /UPGRADE _?=$0' $1
    ${If} $1 != 0
      MessageBox MB_ICONSTOP "The version in $0 could not be removed." /SD IDOK
      !insertmacro Stop 2
    ${EndIf}
    Delete "$0\${UNINSTALLER}"
    RMDir $0
  ${EndIf}
FunctionEnd

Function .onInit
  ${IfNot} ${AtLeastWin10}
  ${OrIfNot} ${RunningX64}
    MessageBox MB_ICONSTOP "swtracker needs a 64-bit Windows 10 or 11." /SD IDOK
    !insertmacro Stop 2
  ${EndIf}
FunctionEnd

Section
  !insertmacro WaitForBoth $INSTDIR
  ; The old version goes only once the new one is sure of a place.
  CreateDirectory $INSTDIR
  ClearErrors
  GetTempFileName $0 $INSTDIR
  ${If} ${Errors}
    MessageBox MB_ICONSTOP "You cannot write to $INSTDIR.$\n$\nStart again, and choose a folder \
      of your own." /SD IDOK
    !insertmacro Stop 2
  ${EndIf}
  Delete $0
  ReadRegStr $0 HKCU "${LISTED}" "InstallLocation"
  Call RemoveOld
  StrCpy $0 $INSTDIR
  Call RemoveOld

  SetOutPath $INSTDIR
  WriteUninstaller "$INSTDIR\${UNINSTALLER}"
  File /r "${PROGRAM}"
  SetOutPath $DOCUMENTS ; Where the program starts.
  CreateShortcut "$SMPROGRAMS\swtracker.lnk" "$INSTDIR\swtracker.exe"

  WriteRegStr HKCU "${LISTED}" "DisplayName" "swtracker"
  WriteRegStr HKCU "${LISTED}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${LISTED}" "DisplayIcon" "$INSTDIR\swtracker.exe"
  WriteRegStr HKCU "${LISTED}" "Publisher" "${AUTHORS}"
  WriteRegStr HKCU "${LISTED}" "InstallLocation" $INSTDIR
  WriteRegStr HKCU "${LISTED}" "UninstallString" '"$INSTDIR\${UNINSTALLER}"'
  WriteRegStr HKCU "${LISTED}" "QuietUninstallString" '"$INSTDIR\${UNINSTALLER}" /S'
  WriteRegDWORD HKCU "${LISTED}" "EstimatedSize" ${SIZE_KB}
  WriteRegDWORD HKCU "${LISTED}" "NoModify" 1
  WriteRegDWORD HKCU "${LISTED}" "NoRepair" 1
  WriteRegStr HKCU "${APP_PATH}" "" "$INSTDIR\swtracker.exe"

  ; Offered under Open With. Despite its name, the first value has Windows pass us over when it
  ; picks a default, even where nothing else opens .json.
  WriteRegNone HKCU "${CLASSES}\${KIND}" "AllowSilentDefaultTakeOver"
  WriteRegStr HKCU "${CLASSES}\${KIND}" "" "swtracker campaign"
  WriteRegStr HKCU "${CLASSES}\${KIND}\DefaultIcon" "" "$INSTDIR\swtracker.exe,0"
  WriteRegStr HKCU "${CLASSES}\${KIND}\shell\open\command" "" '"$INSTDIR\swtracker.exe" "%1"'
  WriteRegStr HKCU "${CLASSES}\.json\OpenWithProgids" "${KIND}" ""
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
SectionEnd

Section Uninstall
  !insertmacro WaitForBoth $INSTDIR
  !include "${REMOVALS}"
  Delete "$INSTDIR\${UNINSTALLER}"
  RMDir $INSTDIR

  ; An upgrade keeps the shortcut and the keys, and with them a pin or a default that the user set.
  ClearErrors
  ${GetOptions} $CMDLINE "/UPGRADE" $0
  ${If} ${Errors}
    Delete "$SMPROGRAMS\swtracker.lnk"
    DeleteRegKey HKCU "${LISTED}"
    DeleteRegKey HKCU "${APP_PATH}"
    DeleteRegKey HKCU "${CLASSES}\${KIND}"
    DeleteRegValue HKCU "${CLASSES}\.json\OpenWithProgids" "${KIND}"
    DeleteRegKey /ifempty HKCU "${CLASSES}\.json\OpenWithProgids"
    DeleteRegKey /ifempty HKCU "${CLASSES}\.json"
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
  ${EndIf}
SectionEnd
