; The installer and the uninstaller. Both keep to the user's own folders and registry, and neither
; touches the data folder. build.py writes facts.nsh.

Target amd64-unicode
!include facts.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include Win\COM.nsh
!include Win\Propkey.nsh

!define WINDOWLESS "$INSTDIR\${PROGRAM}\pythonw.exe"
!define ICON "$INSTDIR\${PROGRAM}\bidtrainer.ico"
!define MENU_ENTRY "$SMPROGRAMS\${PRODUCT}.lnk"
!define CLASSES "Software\Classes"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\bidtrainer"
!define STILL_OPEN 2 ; the exit status, if it was told to ask nothing

Name "${PRODUCT}"
BrandingText "${PRODUCT} ${VERSION}"
RequestExecutionLevel user
ManifestDPIAware true
AllowSkipFiles off
InstallDir "$LOCALAPPDATA\Programs\${PRODUCT}"
InstallDirRegKey HKCU "${LISTING}" InstallLocation

!define MUI_ICON "${PROGRAM}\bidtrainer.ico"
!define MUI_UNICON "${PROGRAM}\bidtrainer.ico"
!define MUI_WELCOMEPAGE_TITLE "Install ${PRODUCT}"
!define MUI_WELCOMEPAGE_TEXT "This puts ${PRODUCT} ${VERSION} in your Start menu. It needs no \
    administrator's password.$\n$\nIf you have the trainer already, this replaces it, and keeps \
    your drills, progress and systems."
!define MUI_FINISHPAGE_TITLE "${PRODUCT} is ready"
!define MUI_FINISHPAGE_TEXT "You will find it in the Start menu."
!define MUI_FINISHPAGE_RUN
!define MUI_FINISHPAGE_RUN_TEXT "Open it now"
!define MUI_FINISHPAGE_RUN_FUNCTION OpenTrainer
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. Your drills, progress and systems \
    stay in $LOCALAPPDATA\bidtrainer."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A program that is running cannot be opened for writing.
!macro WaitUntilClosed EXE
    ${DoWhile} ${FileExists} "$INSTDIR\${PROGRAM}\${EXE}"
        ClearErrors
        FileOpen $0 "$INSTDIR\${PROGRAM}\${EXE}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
            "${PRODUCT} is open. Close it, and then choose Retry." /SD IDCANCEL IDCANCEL`
            SetErrorLevel ${STILL_OPEN}
            Quit
        ${EndIf}
    ${Loop}
!macroend

!macro RemoveProgram
    !insertmacro WaitUntilClosed pythonw.exe
    !insertmacro WaitUntilClosed python.exe
    RMDir /r "$INSTDIR\${PROGRAM}"
!macroend

; Put the trainer under "Open with".
!macro OfferType SUFFIX WORDS
    StrCpy $0 "${CLASSES}\bidtrainer${SUFFIX}"
    WriteRegStr HKCU $0 "" "${WORDS}"
    WriteRegStr HKCU $0 AppUserModelID "${APP_ID}"
    WriteRegStr HKCU "$0\DefaultIcon" "" "${ICON}"
    WriteRegStr HKCU "$0\Application" ApplicationName "${PRODUCT}"
    WriteRegStr HKCU "$0\Application" ApplicationIcon "${ICON}"
    WriteRegStr HKCU "$0\shell\open" FriendlyAppName "${PRODUCT}"
    WriteRegStr HKCU "$0\shell\open\command" "" '"${WINDOWLESS}" -m trainer open "%1"'
    WriteRegStr HKCU "${CLASSES}\${SUFFIX}\OpenWithProgids" "bidtrainer${SUFFIX}" ""
!macroend

; Take the double click too, unless another program uses the same suffix.
!macro TakeType SUFFIX WORDS
    !insertmacro OfferType "${SUFFIX}" "${WORDS}"
    ReadRegStr $0 HKCU "${CLASSES}\${SUFFIX}" ""
    ReadRegStr $1 HKLM "${CLASSES}\${SUFFIX}" ""
    ${If} "$0$1" == ""
        WriteRegStr HKCU "${CLASSES}\${SUFFIX}" "" "bidtrainer${SUFFIX}"
    ${EndIf}
!macroend

!macro DropType SUFFIX WORDS
    DeleteRegKey HKCU "${CLASSES}\bidtrainer${SUFFIX}"
    DeleteRegValue HKCU "${CLASSES}\${SUFFIX}\OpenWithProgids" "bidtrainer${SUFFIX}"
    ReadRegStr $0 HKCU "${CLASSES}\${SUFFIX}" ""
    ${If} $0 == "bidtrainer${SUFFIX}"
        DeleteRegValue HKCU "${CLASSES}\${SUFFIX}" ""
    ${EndIf}
    DeleteRegKey /ifempty HKCU "${CLASSES}\${SUFFIX}\OpenWithProgids"
    DeleteRegKey /ifempty HKCU "${CLASSES}\${SUFFIX}"
!macroend

!macro AnnounceTypes
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; SHCNE_ASSOCCHANGED
!macroend

Function .onInit
    ${IfNot} ${AtLeastWin10}
        MessageBox MB_ICONSTOP "${PRODUCT} needs Windows 10 or 11." /SD IDOK
        Abort
    ${EndIf}
FunctionEnd

Function OpenTrainer
    Exec '"${WINDOWLESS}" -m trainer'
FunctionEnd

; The window has the same id, so pinning it to the taskbar pins this entry and not Python.
Function IdentifyMenuEntry
    System::Call 'shell32::SHGetPropertyStoreFromParsingName(w "${MENU_ENTRY}", p 0, i 2, \
        g "${IID_IPropertyStore}", *p 0 r1) i .r0' ; 2 is GPS_READWRITE
    ${If} $0 == 0
        System::Call 'shlwapi::SHStrDupW(w "${APP_ID}", *p .r4)'
        System::Call '*${SYSSTRUCT_PROPERTYKEY}(${PKEY_AppUserModel_ID}) p .r2'
        System::Call '*(&i2 ${VT_LPWSTR}, &i6 0, p r4, p 0) p .r3'
        ${IPropertyStore::SetValue} $1 '(r2, r3)'
        ${IPropertyStore::Commit} $1 ""
        ${IUnknown::Release} $1 ""
    ${EndIf}
FunctionEnd

Section
    !insertmacro RemoveProgram
    SetOutPath $INSTDIR
    File /r "${PROGRAM}"
    File Licences.txt bidtrainer.cmd
    WriteUninstaller "$INSTDIR\Uninstall.exe"

    WriteRegStr HKCU "${LISTING}" DisplayName "${PRODUCT}"
    WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${LISTING}" DisplayIcon "${ICON}"
    WriteRegStr HKCU "${LISTING}" InstallLocation $INSTDIR
    WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\Uninstall.exe"'
    WriteRegDWORD HKCU "${LISTING}" EstimatedSize ${KILOBYTES}
    WriteRegDWORD HKCU "${LISTING}" NoModify 1
    WriteRegDWORD HKCU "${LISTING}" NoRepair 1

    CreateShortcut "${MENU_ENTRY}" "${WINDOWLESS}" "-m trainer" "${ICON}" 0 SW_SHOWNORMAL "" \
        "Practise contract-bridge bidding"
    Call IdentifyMenuEntry
    !insertmacro EachType TakeType OfferType
    !insertmacro AnnounceTypes
SectionEnd

Section Uninstall
    !insertmacro RemoveProgram
    Delete "$INSTDIR\Licences.txt"
    Delete "$INSTDIR\bidtrainer.cmd"
    Delete "$INSTDIR\Uninstall.exe"
    RMDir $INSTDIR ; unless the user has saved something there
    Delete "${MENU_ENTRY}"
    DeleteRegKey HKCU "${LISTING}"
    !insertmacro EachType DropType DropType
    !insertmacro AnnounceTypes
SectionEnd
