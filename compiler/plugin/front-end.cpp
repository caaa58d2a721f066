// Unless a sanitizer is on, clang leaves no trace of no_sanitize("memory") in a function's code.
#include "exemption.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclFriend.h>
#include <clang/Frontend/FrontendPluginRegistry.h>

namespace defcheck
{
namespace
{
using namespace clang;

bool namesMemory(const NoSanitizeAttr *attribute)
{
    return bool(attribute->getMask() & SanitizerKind::Memory);
}

void annotateExempt(Decl &declaration)
{
    if (isa<FunctionDecl>(declaration) &&
        llvm::any_of(declaration.specific_attrs<NoSanitizeAttr>(), namesMemory))
        declaration.addAttr(
            AnnotateAttr::CreateImplicit(declaration.getASTContext(), exemption, nullptr, 0));
    if (const auto *scope = dyn_cast<DeclContext>(&declaration))
        for (Decl *member : scope->noload_decls())
            annotateExempt(*member);
    if (const auto *befriending = dyn_cast<FriendDecl>(&declaration))
        if (Decl *befriended = befriending->getFriendDecl())
            annotateExempt(*befriended);
}

class Annotator : public ASTConsumer
{
    bool HandleTopLevelDecl(DeclGroupRef group) override
    {
        for (Decl *declaration : group)
            annotateExempt(*declaration);
        return true;
    }
};

class Action : public PluginASTAction
{
    std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance & /*compiler*/,
                                                   StringRef /*file*/) override
    {
        return std::make_unique<Annotator>();
    }

    bool ParseArgs(const CompilerInstance & /*compiler*/,
                   const std::vector<std::string> & /*arguments*/) override
    {
        return true;
    }

    ActionType getActionType() override
    {
        return AddBeforeMainAction;
    }
};

const FrontendPluginRegistry::Add<Action> registration("defcheck", "notes exempt functions");
} // namespace
} // namespace defcheck
